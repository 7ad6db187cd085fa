// The movement chart is a list like any other. This is what is its own: its drawn rows, and the ticks that compare two 'Mechs.
import { el } from "./dom";
import { find, List } from "./list/list";
import type { Line } from "./list/select";
import { root } from "./site";

/** One 'Mech, as battletech.ChartLine writes it. */
interface Figures {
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
  bv: number | null;
}

interface Mech extends Line {
  figures: Figures;
}

const modes = ["walk", "run", "sprint", "overdrive"];

function mechOf(figures: Figures): Mech {
  const { id, name, also = "", tons, speed, jump, legs, engine, freed, bv } = figures;
  const values = {
    name: [`${name} ${also}`],
    class: [figures.class],
    tons,
    speed,
    jump,
    legs,
    engine,
    freed: freed ?? undefined,
    bv: bv ?? undefined,
  };
  return { id, figures, values, order: { class: tons } };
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
function row(line: Figures, scale: string, ticked: boolean): HTMLElement {
  const box = el("input", { type: "checkbox", value: line.id, "aria-label": `Compare ${line.name}` });
  const figure = (value: number | string) => el("td", { class: "number" }, String(value));
  box.checked = ticked;
  return el(
    "tr",
    {},
    el("th", { scope: "row" }, el("label", {}, box), el("a", { href: `${root}r/${line.id}/` }, line.name)),
    figure(line.tons),
    el("td", {}, line.profile, strip(line.bands, scale)),
    ...[line.jump || "–", line.bv ?? "–", line.legs || "–", line.engine, line.freed ?? "?"].map(figure),
    ...[line.boosted ?? "–", line.standard, line.class].map((text) => el("td", {}, text)),
  );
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

function count(shown: number, found: number): string {
  if (found === 0) return "No 'Mech matches.";
  return `${shown < found ? `${shown} of ` : ""}${found.toLocaleString("en")} ${found === 1 ? "'Mech" : "'Mechs"}`;
}

/** Makes a chart's filters, headings and ticks work. */
export function enliven(element: HTMLElement): void {
  const ticked = watchTicks(element);
  const { chart = "", scale = "" } = element.dataset;
  new List<Mech>(element, {
    address: chart,
    read: (json) => (json as Figures[]).map(mechOf),
    draw: ({ figures }) => row(figures, scale, ticked.has(figures.id)),
    count,
  });
}
