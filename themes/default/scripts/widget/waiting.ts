// Shows what needs no module while that downloads: the question, its table with the odds, and a progress bar.
import { el, fetchPage } from "../dom";
import { watchDownload } from "../engine";
import { say } from "../say";
import { root } from "../site";
import { type Field, fieldsOf } from "./fields";
import { param, readQuery } from "./query";
import type { Widget } from "./widget";

/** A shorter wait, in milliseconds, is over before anyone could read this. */
const noticeable = 150;

/** Starts to wait for a widget's first answer. The function that it returns ends the wait. */
export function showWhileWaiting(widget: Widget, query: string): () => void {
  const bar = el("progress", { max: "1" });
  const box = el("div", { class: "widget-waiting" }, el("label", {}, say("Loading the rules…"), bar));
  const stopWatching = watchDownload((share) => {
    bar.value = share;
  });
  const due = setTimeout(() => {
    widget.result.before(box);
    // A widget within a page stands beside its question already.
    if (!("page" in widget.element.dataset)) return;
    box.append(questionOf(widget.form, query));
    // The answer will bring the table, or say what is wrong with it.
    if (widget.tool === "table") tableOf(widget.form, query).then((table) => table && box.append(table), noop);
  }, noticeable);
  return () => {
    clearTimeout(due);
    stopWatching();
    box.remove();
  };
}

function noop(): void {}

/** Lists the query's values under the labels that the form has for them. */
function questionOf(form: HTMLElement, query: string): HTMLElement {
  const fields = fieldsOf(form);
  const list = el("ul", { class: "question" });
  for (const { name, value } of readQuery(query)) {
    const field = fields.find((each) => each.name === name);
    const label = field && labelOf(field);
    if (!label || name === "seed") continue;
    list.append(el("li", {}, say("{label}: {text}", { label, text: wordsFor(field, value) })));
  }
  return list;
}

function labelOf(field: Field): string | undefined {
  const group = field.closest("fieldset")?.querySelector(":scope > legend");
  const isChoice = field.type === "radio" || field.type === "checkbox";
  return ((isChoice && group) || field.closest("label")?.querySelector("span"))?.textContent;
}

function wordsFor(field: Field, value: string): string {
  const options = field instanceof HTMLSelectElement ? [...field.options] : [];
  return options.find((option) => option.value === value)?.text.trim() ?? value;
}

/** Takes a table from its own page. One that has no page is in the link. */
async function tableOf(form: HTMLElement, query: string): Promise<Element | undefined> {
  const id = param(query, "id");
  const offered = [...form.querySelectorAll<HTMLOptionElement>("[name=id] option")];
  if (!id || !offered.some(({ value }) => value === id)) return carriedTable(query);
  const table = (await fetchPage(`${root}r/${id}/`)).querySelector(".dice-table > .scroll");
  // A modifier changes the odds.
  const hasModifier = Number(param(query, "modifier")) !== 0;
  if (hasModifier) for (const cell of table?.querySelectorAll(".odds") ?? []) cell.remove();
  return table ?? undefined;
}

/** Reads the rows that rules/table/inline.go writes, as 1-4:Clear|5-6:Rain>storm. */
function carriedTable(query: string): Element | undefined {
  const [rows] = param(query, "rows").split("||");
  if (!rows) return undefined;
  const escaped: Record<string, string> = { "!": "|", ")": ">" };
  const body = el("tbody");
  for (const row of rows.split("|")) {
    const [, roll = "", written = ""] = /^([^:]*):([^>]*)/.exec(row) ?? [];
    const text = written.replace(/\\(.)/g, (_, letter: string) => escaped[letter] ?? letter);
    body.append(el("tr", {}, el("th", { scope: "row" }, roll), el("td", {}, text)));
  }
  return el("table", {}, el("caption", {}, `${param(query, "name")} (${param(query, "dice")})`), body);
}
