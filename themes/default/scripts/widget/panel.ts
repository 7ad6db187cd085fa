import { button, el, offScreen, toast } from "../dom";
import type { Reply } from "../protocol";
import { say } from "../say";
import { editedFields, type Field, fieldsOf } from "./fields";
import { morph } from "./morph";
import { param } from "./query";

/** What a widget shows: its form, a message, its answer, and the control that cites it. */
export class Panel {
  readonly form: HTMLElement;
  readonly result: HTMLElement;
  /** The field that the reader is typing in, which no reply may overwrite. */
  typing: Field | undefined;
  private shownForm = "";
  private repeatedWarning: HTMLElement | undefined;
  private readonly message = el("div", { class: "widget-message" });
  private readonly cite = el("div", { class: "widget-cite" });
  private readonly status = el("div", { class: "visually-hidden", role: "status", "aria-live": "polite" });

  constructor(readonly element: HTMLElement) {
    const part = (name: string) =>
      element.querySelector<HTMLElement>(`.${name}`) ?? element.appendChild(el("div", { class: name }));
    this.form = part("widget-form");
    this.result = part("widget-result");
    this.result.before(this.message);
    this.result.after(this.cite, this.status);
  }

  /** Fills in the form as the question stands. A refused field keeps the reader's text, to be mended. */
  showForm({ form, param: refused, query }: Reply): void {
    // A form with long menus is slow to parse, and most moves change nothing in it but the seed.
    const seedless = form.replace(/ name="seed"[^>]*/, "");
    const untouched = () => editedFields(this.form).length === 0 && !this.form.querySelector("[aria-invalid]");
    if (!form) return;
    if (seedless === this.shownForm && !refused && untouched()) {
      const seed = this.form.querySelector<HTMLInputElement>("input[name=seed]");
      if (!seed || seed === this.typing) return;
      seed.defaultValue = param(query, "seed");
      seed.value = seed.defaultValue;
      return;
    }
    this.shownForm = seedless;
    this.keepingFocus(() =>
      morph(this.form, form, (field) => field === this.typing || (field.name === refused && field.value !== "")),
    );
    // The tool refuses a bad value in better words than the browser.
    this.form.querySelector("form")?.setAttribute("novalidate", "");
    for (const field of fieldsOf(this.form).filter(({ name }) => name === refused)) {
      field.setAttribute("aria-invalid", "true");
      field.closest(".widget-form details")?.setAttribute("open", "");
    }
  }

  /** Shows an answer, or takes the last one away for a reply that has none. */
  showResult({ view, cite }: Reply, canRedo: boolean): void {
    this.keepingFocus(() => {
      morph(this.result, view, (field) => field === this.typing);
      morph(this.cite, cite);
      for (const redo of this.result.querySelectorAll<HTMLButtonElement>("[data-redo]")) redo.disabled = !canRedo;
    });
  }

  showRefusal({ refusal }: Reply): void {
    this.keepingFocus(() => morph(this.message, refusal));
  }

  /** Shows what went wrong, with a retry if one could help. */
  showFailure(text: string, retry?: () => void): void {
    const line = el("p", { class: "refusal" }, text);
    this.message.replaceChildren(line, ...(retry ? [el("div", { class: "controls" }, button(say("Try again"), retry))] : []));
  }

  /** Reads out what has changed. With `showWarnings`, a warning that is off the screen is repeated on it. */
  announce(showWarnings: boolean): void {
    const warnings = [...this.message.querySelectorAll("p"), ...this.result.querySelectorAll(":scope > .notice")];
    const headline = this.message.hasChildNodes() ? null : this.result.querySelector(".headline");
    const text = [...warnings, headline]
      .map((line) => line?.textContent ?? "")
      .join(" ")
      .trim();
    // The same roll twice must still be a change.
    this.status.textContent = text === this.status.textContent ? `${text}\u00a0` : text;
    const [warning] = warnings;
    this.repeatedWarning?.remove();
    if (showWarnings && warning && offScreen(warning)) this.repeatedWarning = toast(warning.textContent);
  }

  /** Brings up the answer. On a tool's page it gets the screen, under the button that asks again. */
  reveal(): void {
    const first = this.message.firstElementChild ?? this.result.querySelector(":scope > .notice, .headline");
    const low = first && "page" in this.element.dataset && first.getBoundingClientRect().top > innerHeight / 2;
    if (low) (this.form.querySelector("[type=submit]") ?? first).scrollIntoView();
    else first?.scrollIntoView({ block: "nearest" });
  }

  /** Makes a change, and brings into view the first thing that it gives the player to do or to read. */
  following(change: () => void): void {
    const marked = () => [...this.result.querySelectorAll<HTMLElement>("[data-reveal]")];
    const known = marked().map(({ dataset }) => dataset.reveal);
    change();
    const next = marked().find(({ dataset }) => !known.includes(dataset.reveal));
    if (!next) return;
    next.scrollIntoView({ block: "nearest" });
    // One that is taller than the screen is read from its top.
    if (next.offsetHeight > innerHeight * 0.75) next.scrollIntoView();
    // Undo or Redo may be wanted again.
    if (!document.activeElement?.matches(".undo, .redo")) next.focus({ preventScroll: true });
  }

  /** If a change takes away the control that has the focus, the keyboard carries on from the answer. */
  private keepingFocus(change: () => void): void {
    const focused = document.activeElement;
    change();
    if (focused && (!focused.isConnected || focused.matches(":disabled"))) {
      this.result.tabIndex = -1;
      this.result.focus({ preventScroll: true });
    }
  }
}
