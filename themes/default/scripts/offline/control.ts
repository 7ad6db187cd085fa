import { button, el, reason } from "../dom";
import { language, say } from "../say";
import { guardTaps } from "../widget/taps";
import { send, supported } from "./client";
import type { Errand, Status } from "./protocol";

/** How often the progress is asked for, in milliseconds. */
const reportEvery = 200;

/** The say("Keep offline") button, with the size, the progress and a way to undo it. */
export class KeepControl {
  private readonly keep = button(say("Keep offline"), () => this.start());
  private readonly remove = button(say("Remove offline copy"), () => this.offerRemoval());
  private readonly cancel = button(say("Keep it"), () => this.setConfirming(false));
  private readonly confirm = button(say("Yes, remove it"), () => this.removeNow());
  private readonly buttons = [this.keep, this.remove, this.cancel, this.confirm];
  private readonly bar = el("progress", { "aria-label": say("Stored so far") });
  private readonly note = el("span", { role: "status" });
  private status: Status = { kept: "no", bytes: 0, progress: undefined, trouble: "", outdated: false, reachable: true };
  private confirming = false;
  private timer = 0;

  constructor(element: HTMLElement) {
    // Each button gives its place to another, which a double tap must not press.
    for (const each of this.buttons) each.dataset.once = "";
    guardTaps();
    this.draw();
    element.replaceChildren(...this.buttons, this.bar, this.note);
  }

  show(status: Status): void {
    this.status = { ...status, bytes: status.bytes || this.status.bytes };
    if (status.kept === "no") this.confirming = false;
    this.draw();
    clearTimeout(this.timer);
    if (this.storing) this.timer = window.setTimeout(() => this.ask({ do: "report" }), reportEvery);
  }

  private get storing(): boolean {
    return this.status.kept === "partly" && this.status.progress !== undefined;
  }

  private async start(): Promise<void> {
    if (!supported) {
      this.note.textContent = say("This browser cannot keep the site. It needs HTTPS, and a window that is not private.");
      return;
    }
    // Asks the browser not to clear it away when space runs low.
    void navigator.storage?.persist?.();
    await this.ask({ do: "keep all" });
  }

  private async offerRemoval(): Promise<void> {
    this.setConfirming(true);
    // The report tells whether there is a signal.
    await this.ask({ do: "report" });
  }

  private async removeNow(): Promise<void> {
    this.setConfirming(false);
    await this.ask({ do: "remove" });
  }

  private setConfirming(confirming: boolean): void {
    this.confirming = confirming;
    this.draw();
  }

  private async ask(errand: Errand): Promise<void> {
    try {
      this.show(await send(errand));
    } catch (error) {
      this.note.textContent = say("The site cannot be kept: {reason}.", { reason: reason(error) });
    }
  }

  private draw(): void {
    const { kept, progress } = this.status;
    const focused = this.buttons.find((each) => each === document.activeElement);
    this.keep.hidden = this.confirming || this.storing || kept === "yes";
    this.remove.hidden = this.confirming || kept === "no";
    setText(this.remove, this.storing ? say("Stop") : say("Remove offline copy"));
    this.cancel.hidden = !this.confirming;
    this.confirm.hidden = !this.confirming;
    if (focused?.hidden) this.buttons.find((each) => !each.hidden)?.focus({ preventScroll: true });
    this.bar.hidden = this.confirming || !this.storing;
    this.bar.value = progress ?? 0;
    setText(this.note, this.confirming ? this.question() : this.description());
  }

  private question(): string {
    if (!navigator.onLine || this.status.reachable === false) {
      return say("You have no signal. Remove the offline copy, and you cannot read this site until you have one.");
    }
    return say("Remove the offline copy? Storing it again needs a signal. Saved games stay.");
  }

  private description(): string {
    const { kept, bytes, trouble } = this.status;
    if (this.storing) return bytes ? say("Storing {size}…", { size: megabytes(bytes) }) : say("Storing the site…");
    if (kept === "yes") return say("Ready offline: every page, the search and the tools are stored.");
    if (kept === "partly") {
      const stored = trouble ? say("Only part is stored: {reason}.", { reason: trouble }) : say("Only part is stored.");
      return `${stored} ${say("Press “Keep offline” to go on.")}`;
    }
    return bytes ? say("{size} for every page, the search and the tools.", { size: megabytes(bytes) }) : "";
  }
}

function megabytes(bytes: number): string {
  const size = Math.max(0.1, bytes / 1e6);
  const places = size < 10 ? 1 : 0;
  const number = size.toLocaleString(language, { minimumFractionDigits: places, maximumFractionDigits: places });
  return say("{number} MB", { number });
}

/** A screen reader reads a status out again whenever it is set, even to the same words. */
function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}
