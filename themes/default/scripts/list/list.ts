// A list that filters and sorts, and keeps both in the page's address. The page holds its first rows; the rest are fetched
// when a reader reaches for a control. It works with what it finds in its element: a form, th[data-by], a tbody, a
// [role=status], and optionally a nav of pages and the buttons data-more, data-clear and data-random.
import { button, reason } from "../dom";
import { say } from "../say";
import { reachable, root } from "../site";
import { type Filter, type Line, Lines } from "./select";

/** What one sort of list knows of its own records. */
export interface Source<Each extends Line> {
  /** The address of the JSON that holds every line. */
  address: string;
  read(json: unknown): Each[];
  draw(line: Each): HTMLElement;
  /** Says how many lines are on show, of those that were found. */
  count(shown: number, found: number): string;
  /** Is told of the lines that were found, or of none if nothing narrows the list. */
  narrowed?(found: Each[] | undefined): void;
}

/** What Back and a reload restore, besides the address. */
interface Position {
  rows: number;
  scroll: number;
}

type Control = HTMLInputElement | HTMLSelectElement;

/** A phone lays out a whole page of rows too slowly to keep up with each letter. */
const rowsWhileTyping = 40;
const leastMore = 200;

/** Finds a part of a list that its template must have. */
export function find<Found extends HTMLElement>(list: HTMLElement, selector: string): Found {
  const found = list.querySelector<Found>(selector);
  if (!found) throw new Error(`The list's template has no ${selector}.`);
  return found;
}

function filterOf(control: Control, value: string): Filter {
  const [, column, end] = /^(.*)\.(min|max)$/.exec(control.name) ?? [];
  if (column && (end === "min" || end === "max")) return { column, test: end, value };
  return { column: control.name, test: control instanceof HTMLSelectElement ? "is" : "words", value };
}

export class List<Each extends Line> {
  private readonly controls: Control[];
  private readonly headings: HTMLElement[];
  private readonly body: HTMLTableSectionElement;
  private readonly query: URLSearchParams;
  /** Two lists on one page would read each other's filters, so only the first has the address. */
  private readonly hasAddress: boolean;
  private lines?: Promise<Lines<Each>> | undefined;
  private found?: Each[];

  constructor(
    private readonly element: HTMLElement,
    private readonly source: Source<Each>,
  ) {
    this.hasAddress = document.querySelector(":has(> form) th[data-by]")?.closest("table") === element.querySelector("table");
    this.query = new URLSearchParams(this.hasAddress ? location.search : "");
    this.body = find(element, "tbody");
    this.headings = [...element.querySelectorAll<HTMLElement>("th[data-by]")];
    this.controls = [...find(element, "form").querySelectorAll<Control>("[name]")];
    this.watchControls();
    this.watchButtons();
    const position: Position | undefined = this.hasAddress ? history.state?.list : undefined;
    const lengthened = (position?.rows ?? 0) > this.body.rows.length;
    if (lengthened || this.filters().length > 0 || this.query.has("sort")) void this.restore(position);
  }

  private get sort(): string {
    return this.query.get("sort") ?? "name";
  }

  private watchControls(): void {
    find(this.element, "form").addEventListener("submit", (event) => event.preventDefault());
    for (const control of this.controls) {
      const linked = this.query.get(control.name);
      if (linked !== null) showValue(control, linked);
      // A reader may have typed before this script arrived.
      if (control.value) this.query.set(control.name, control.value);
      else this.query.delete(control.name);
      if (control.value) control.closest("details")?.setAttribute("open", "");
      for (const type of ["input", "change"]) control.addEventListener(type, () => this.set(control.name, control.value));
    }
    for (const part of this.element.querySelectorAll("form, thead")) {
      for (const type of ["focusin", "pointerdown"]) part.addEventListener(type, () => this.load().catch(() => {}));
    }
  }

  private watchButtons(): void {
    for (const heading of this.headings) {
      const column = heading.dataset.by ?? "";
      const sortBy = () => this.set("sort", this.sort === column ? `-${column}` : column);
      heading.replaceChildren(button(heading.textContent ?? "", sortBy));
    }
    this.element.querySelector("[data-more]")?.addEventListener("click", () => this.extend(Math.max(this.perPage, leastMore)));
    this.element.querySelector("[data-clear]")?.addEventListener("click", () => this.clear());
    this.element.querySelector("[data-random]")?.addEventListener("click", () => void this.pick());
    this.element.addEventListener("click", () => this.remember());
    addEventListener("scrollend", () => this.remember());
  }

  private get perPage(): number {
    return Number(this.element.dataset.rows);
  }

  private filters(): Filter[] {
    return this.controls.filter(({ value }) => value.trim()).map((control) => filterOf(control, control.value.trim()));
  }

  /** Changes a filter or the order. */
  private set(name: string, value: string): void {
    if (value === (this.query.get(name) ?? "")) return;
    if (value) this.query.set(name, value);
    else this.query.delete(name);
    this.remember();
    const typing = this.controls.some((control) => control instanceof HTMLInputElement && control.value);
    void this.show(typing ? rowsWhileTyping : this.perPage);
  }

  private clear(): void {
    for (const control of this.controls) {
      control.value = "";
      this.query.delete(control.name);
    }
    this.controls[0]?.focus();
    this.remember();
    void this.show(this.perPage);
  }

  /** Keeps the filter in the address, so that the view is a link, and the reader's place with it. */
  private remember(): void {
    if (!this.hasAddress) return;
    const query = this.query.toString();
    const list: Position = { rows: this.body.rows.length, scroll: scrollY };
    try {
      history.replaceState({ ...history.state, list }, "", location.pathname + (query && `?${query}`) + location.hash);
    } catch {
      // Safari limits how often the address may change. The next change makes up for this one.
    }
  }

  private async restore(position: Position | undefined): Promise<void> {
    await this.show(Math.max(position?.rows ?? 0, this.perPage));
    if (position) scrollTo({ top: position.scroll, behavior: "instant" });
  }

  private load(): Promise<Lines<Each>> {
    this.lines ??= this.fetchLines().catch((error) => {
      this.lines = undefined;
      throw error;
    });
    return this.lines;
  }

  private async fetchLines(): Promise<Lines<Each>> {
    const response = await fetch(this.source.address);
    if (!response.ok) throw new Error(`status ${response.status}`);
    const lines = new Lines(this.source.read(await response.json()));
    lines.words(this.controls[0]?.name ?? "name");
    return lines;
  }

  /** Returns the lines that the controls ask for, or says why it cannot. */
  private async select(): Promise<Each[] | undefined> {
    try {
      const lines = await this.load();
      return lines.select(this.filters(), this.sort);
    } catch (error) {
      this.tell(say("The whole list could not be fetched ({reason}). Try again.", { reason: reason(error) }));
      return undefined;
    }
  }

  private async show(rows: number): Promise<void> {
    const found = await this.select();
    if (!found) return;
    this.found = found;
    for (const heading of this.headings) {
      const directions = { [`${heading.dataset.by}`]: "ascending", [`-${heading.dataset.by}`]: "descending" };
      heading.ariaSort = Object.hasOwn(directions, this.sort) ? (directions[this.sort] ?? null) : null;
    }
    const filtered = this.filters().length > 0;
    this.element.querySelector("nav")?.setAttribute("hidden", "");
    this.element.querySelector("[data-clear]")?.toggleAttribute("hidden", !filtered);
    this.source.narrowed?.(filtered ? found : undefined);
    this.body.replaceChildren();
    this.extend(rows);
  }

  private extend(rows: number): void {
    const found = this.found ?? [];
    const next = found.slice(this.body.rows.length, this.body.rows.length + rows);
    this.body.append(...next.map((line) => this.source.draw(line)));
    const shown = this.body.rows.length;
    this.element.querySelector("[data-more]")?.toggleAttribute("hidden", shown === found.length);
    this.tell(this.source.count(shown, found.length));
  }

  /** Goes to one of the records that pass the filter, each as likely as the next. */
  private async pick(): Promise<void> {
    const found = await this.select();
    const picked = found?.[Math.floor(Math.random() * found.length)];
    if (picked) location.assign(reachable(`${root}r/${picked.id}/`));
  }

  private tell(status: string): void {
    find(this.element, "[role=status]").textContent = status;
  }
}

/** Puts a linked value in its control. A menu takes it in any case, and gains it if the list has no such line any more. */
function showValue(control: Control, value: string): void {
  if (!(control instanceof HTMLSelectElement)) {
    control.value = value;
    return;
  }
  const offered = [...control.options].find((option) => option.value.toLowerCase() === value.toLowerCase());
  if (!offered) control.append(new Option(value, value));
  control.value = offered?.value ?? value;
}
