// Filters and sorts the movement chart. The page holds its first lines; the rest are fetched on first use.
import { button, el, reason } from "./dom";
import { root } from "./site";

/** One 'Mech, as battletech.ChartLine writes it. */
interface Line {
  id: string;
  name: string;
  also?: string;
  tons: number;
  class: string;
  standard: string;
  speed: number;
  profile: string;
  bands: number[];
  boosted?: string;
  jump: number;
  legs: number;
  engine: number;
  freed: number | null;
  /** Its names, folded when the filter first needs them. */
  names?: string;
}

const filters = ["name", "class", "tons", "speed"];
/** A phone lays out a whole page of rows too slowly to keep up with each letter. */
const rowsWhileTyping = 40;
const modes = ["walk", "run", "sprint", "overdrive"];

/** Lowercase, without accents or punctuation, so that "as7d" finds the AS7-D. */
function fold(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

function matching(lines: Line[], query: URLSearchParams): Line[] {
  const words = (query.get("name") ?? "").split(/\s+/).map(fold).filter(Boolean);
  const chosen = (["class", "tons", "speed"] as const).filter((key) => query.get(key));
  return lines.filter((line) => {
    if (!chosen.every((key) => String(line[key]) === query.get(key))) return false;
    if (words.length > 0) line.names ??= fold(line.name + (line.also ?? ""));
    return words.every((word) => line.names?.includes(word));
  });
}

/** Sorts by a column, or backwards if it starts with a minus. Lines come in order of name. */
function sorted(lines: Line[], sort: string): Line[] {
  const [key, sign] = [sort.replace(/^-/, ""), sort.startsWith("-") ? -1 : 1];
  if (key === "name") return sign < 0 ? [...lines].reverse() : lines;
  const figure = (line: Line) => Number(line[(key === "class" ? "tons" : key) as keyof Line] ?? -1);
  return [...lines].sort((a, b) => sign * (figure(a) - figure(b)));
}

function strip(bands: number[], scale: string): SVGElement {
  const shape = (tag: string, attributes: Record<string, string | number>) => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
    return element;
  };
  const svg = shape("svg", { viewBox: `0 0 ${scale} 1`, "aria-hidden": "true" });
  let x = 0;
  for (const [mode, width] of bands.entries()) {
    svg.append(shape("rect", { class: `mode-${modes[mode]}`, x, width, height: 1 }));
    x += width;
  }
  return svg;
}

/** The row that parts/movement-chart.html writes. */
function row(line: Line, scale: string, ticked: boolean): HTMLElement {
  const box = el("input", { type: "checkbox", value: line.id, "aria-label": `Compare ${line.name}` });
  const figure = (value: number | string) => el("td", { class: "number" }, String(value));
  box.checked = ticked;
  return el(
    "tr",
    {},
    el("th", { scope: "row" }, el("label", {}, box), el("a", { href: `${root}r/${line.id}/` }, line.name)),
    figure(line.tons),
    el("td", {}, line.profile, strip(line.bands, scale)),
    ...[line.jump || "–", line.legs || "–", line.engine, line.freed ?? "?"].map(figure),
    ...[line.boosted ?? "–", line.standard, line.class].map((text) => el("td", {}, text)),
  );
}

function find<Found extends HTMLElement>(chart: HTMLElement, selector: string): Found {
  const found = chart.querySelector<Found>(selector);
  if (!found) throw new Error(`The chart's template has no ${selector}.`);
  return found;
}

/** Keeps the last two 'Mechs ticked, and offers their comparison. Returns their names by id. */
function watchTicks(chart: HTMLElement): Map<string, string> {
  const ticked = new Map<string, string>();
  const bar = find(chart, ".chart-compare");
  find(chart, "tbody").addEventListener("change", ({ target: box }) => {
    if (!(box instanceof HTMLInputElement)) return;
    if (box.checked) ticked.set(box.value, box.closest("th")?.textContent ?? "");
    else ticked.delete(box.value);
    for (const id of [...ticked.keys()].slice(0, -2)) ticked.delete(id);
    for (const other of chart.querySelectorAll<HTMLInputElement>("tbody :checked")) other.checked = ticked.has(other.value);
    const [first, second] = ticked;
    if (first && second) {
      const href = `${bar.dataset.designer}?${new URLSearchParams({ mech: first[0], versus: second[0] })}`;
      bar.replaceChildren(el("a", { class: "button primary", href }, `Compare ${first[1]} and ${second[1]}`));
    } else bar.textContent = first ? `Tick another to compare with the ${first[1]}.` : "";
  });
  return ticked;
}

class Chart {
  private readonly query = new URLSearchParams(location.search);
  private readonly ticked: Map<string, string>;
  private readonly headings: HTMLElement[];
  private readonly more: HTMLElement;
  private lines?: Promise<Line[]> | undefined;
  private found: Line[] = [];

  constructor(private readonly element: HTMLElement) {
    this.ticked = watchTicks(element);
    this.more = find(element, "[data-more]");
    this.more.addEventListener("click", () => this.extend());
    this.headings = [...element.querySelectorAll<HTMLElement>("th[data-by]")];
    for (const heading of this.headings) {
      const key = heading.dataset.by ?? "";
      heading.replaceChildren(button(heading.textContent ?? "", () => this.set("sort", this.sort === key ? `-${key}` : key)));
    }
    find(element, "form").addEventListener("submit", (event) => event.preventDefault());
    for (const name of filters) {
      const field = find<HTMLInputElement>(element, `[name=${name}]`);
      // A reader may have typed before this script arrived.
      field.value = this.query.get(name) ?? field.value;
      if (field.value) this.query.set(name, field.value);
      for (const type of ["input", "change"]) field.addEventListener(type, () => this.set(name, field.value));
    }
    if ([...filters, "sort"].some((name) => this.query.has(name))) void this.show();
  }

  private get sort(): string {
    return this.query.get("sort") ?? "name";
  }

  /** Changes a filter or the order, and keeps it in the address so that the view is a link. */
  private set(name: string, value: string): void {
    if (value === (this.query.get(name) ?? "")) return;
    if (value) this.query.set(name, value);
    else this.query.delete(name);
    const query = this.query.toString();
    history.replaceState(null, "", location.pathname + (query && `?${query}`));
    void this.show();
  }

  private async show(): Promise<void> {
    try {
      this.lines ??= fetch(this.element.dataset.chart ?? "").then((response) =>
        response.ok ? response.json() : Promise.reject(new Error(`status ${response.status}`)),
      );
      this.found = sorted(matching(await this.lines, this.query), this.sort);
    } catch (error) {
      this.lines = undefined;
      find(this.element, ".chart-status > span").textContent =
        `The whole chart could not be fetched (${reason(error)}). Try again.`;
      return;
    }
    for (const heading of this.headings) {
      const order = { [`${heading.dataset.by}`]: "ascending", [`-${heading.dataset.by}`]: "descending" }[this.sort];
      heading.ariaSort = order ?? null;
    }
    this.element.querySelector(".chart-pages")?.setAttribute("hidden", "");
    find(this.element, "tbody").replaceChildren();
    this.extend(this.query.has("name") ? rowsWhileTyping : undefined);
  }

  /** Adds more rows: a page of them, unless told. */
  private extend(rows = Number(this.element.dataset.rows)): void {
    const body = find<HTMLTableSectionElement>(this.element, "tbody");
    const { scale = "" } = this.element.dataset;
    const next = this.found.slice(body.rows.length, body.rows.length + rows);
    body.append(...next.map((line) => row(line, scale, this.ticked.has(line.id))));
    const [shown, total] = [body.rows.length, this.found.length];
    this.more.hidden = shown === total;
    const count = `${shown < total ? `${shown} of ` : ""}${total.toLocaleString("en")} ${total === 1 ? "'Mech" : "'Mechs"}`;
    find(this.element, ".chart-status > span").textContent = total > 0 ? count : "No 'Mech matches.";
  }
}

/** Makes a chart's filters and headings work. */
export function enliven(element: HTMLElement): void {
  new Chart(element);
}
