// Rolls in place: under a dice table, and in a card beside the dice of a sentence.
import { button, el } from "../dom";
import type { Answer } from "../protocol";
import { say } from "../say";
import { listen } from "./controls";
import { morph } from "./morph";
import { queryOf } from "./query";
import { Widget } from "./widget";

const widgets = new WeakMap<Element, Widget>();

function newWidget(tool: string, query: string): Widget {
  const reads = tool === "table" ? "table ruling" : "";
  const widget = new Widget(el("div", { class: "widget", "data-tool": tool, "data-reads": reads, "data-query": query }));
  listen(widget);
  widget.result.after(widget.form);
  return widget;
}

/** Rolls on the dice table that a Roll link belongs to. */
export function rollTable(link: HTMLAnchorElement): void {
  const figure = link.closest<HTMLElement>(".dice-table");
  if (!figure) return;
  const known = widgets.get(link);
  if (known) {
    known.submit();
    return;
  }
  const query = queryOf(link);
  const widget = newWidget("table", query);
  widgets.set(link, widget);
  figure.append(widget.element);
  widget.onCleared = () => light(link, []);
  widget.onAnswer((_state, answer) => markTable(figure, link, widget, answer));
  widget.open({ query, secrets: "" });
}

/** What each Roll link has lit. A table may have several, and each keeps its own. */
const lit = new WeakMap<Element, Element[]>();

function light(link: HTMLElement, elements: Element[]): void {
  for (const element of lit.get(link) ?? []) element.classList.remove("rolled");
  lit.set(link, elements);
  for (const sibling of link.parentElement?.children ?? []) {
    for (const element of lit.get(sibling) ?? []) element.classList.add("rolled");
  }
}

/** Lights the rolled row of the page's own table, and gives each row its odds with the modifier. */
function markTable(figure: HTMLElement, link: HTMLElement, widget: Widget, answer: Answer): void {
  const rolled = (answer.result as { roll: { row: number } }).roll.row;
  const copy = widget.result.querySelector(".rolled-table");
  const odds = copy?.querySelectorAll("td.odds");
  copy?.remove();
  const place = link.dataset.cells?.split(" ")[rolled - 1];
  const rows = [...(figure.querySelector("tbody")?.rows ?? [])];
  light(link, place ? cellsAt(figure, place) : rows.slice(rolled - 1, rolled));
  if (link !== figure.querySelector(":scope > a.roll")) return;
  for (const [index, row] of rows.entries()) {
    const cell = row.querySelector("td.odds");
    if (cell && odds?.[index]) morph(cell, odds[index].innerHTML);
  }
}

/** A place is "line.column.width". A list's lines are its items. */
function cellsAt(figure: HTMLElement, place: string): Element[] {
  const [line = 0, column = 0, width = 0] = place.split(".").map(Number);
  const list = figure.querySelector(":scope > :is(ol, ul)");
  if (list) return [...list.children].slice(line, line + 1);
  return [...(figure.querySelector("table")?.rows[line]?.cells ?? [])].slice(column, column + width);
}

/** The one card that is open. */
let shown: { link: HTMLAnchorElement; card: HTMLElement; widget: Widget } | undefined;

/** Rolls the dice or the table that a link in a sentence names, in a card beside it. */
export function rollInText(link: HTMLAnchorElement): void {
  if (shown?.link === link) {
    shown.widget.submit();
    return;
  }
  close();
  const query = queryOf(link);
  const widget = newWidget(link.matches(".draw") ? "table" : "roll", query);
  const again = button(say("Roll again"), () => widget.submit());
  const controls = el("div", { class: "controls" }, again, button(say("Close"), closeAndReturn));
  const attributes = { class: "roll-card no-print", role: "dialog", "aria-label": link.textContent, tabindex: "-1" };
  const card = el("div", attributes, widget.element, controls);
  shown = { link, card, widget };
  link.setAttribute("aria-expanded", "true");
  (link.closest("main") ?? document.body).append(card);
  place(card, link);
  card.focus({ preventScroll: true });
  widget.onAnswer(() => {
    widget.result.querySelector(".rolled-table")?.remove();
    place(card, link);
  });
  widget.open({ query, secrets: "" });
}

/** Below the link, or above it if there is more room there. On a phone the styles put it at the foot of the screen. */
function place(card: HTMLElement, link: Element): void {
  const gap = 8;
  const { left, top, bottom } = link.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = card;
  const below = bottom + gap + height < innerHeight || top < innerHeight - bottom;
  const x = Math.min(left, document.documentElement.clientWidth - width - gap);
  const y = Math.min(below ? bottom + gap : top - gap - height, innerHeight - height - gap);
  card.style.setProperty("--x", `${Math.max(gap, x)}px`);
  card.style.setProperty("--y", `${Math.max(gap, y)}px`);
}

function close(): void {
  shown?.link.removeAttribute("aria-expanded");
  shown?.card.remove();
  shown = undefined;
}

function closeAndReturn(): void {
  shown?.link.focus({ preventScroll: true });
  close();
}

document.addEventListener("keydown", (event) => event.key === "Escape" && closeAndReturn());
document.addEventListener("click", (event) => {
  const path = event.composedPath();
  if (shown && !path.includes(shown.card) && !path.includes(shown.link)) close();
});
