// What a player has put in an action's form outlives a reload, and a visit to a rule.
import { storageKey } from "../site";
import { editedFields, type Field, fieldsOf, isBox, presentValue } from "./fields";
import { openLog } from "./query";
import type { Widget } from "./widget";

interface Drafts {
  /** The log that they were typed after. They mean nothing with any other. */
  log: string;
  /** Each edited field's presentValue, by its key. */
  values: Record<string, string>;
}

/** Tells a field from every other in the answer. */
function keyOf(field: Field): string {
  const action = field.closest<HTMLElement>("form.action")?.dataset.set;
  return JSON.stringify([action, field.name, isBox(field) ? field.value : ""]);
}

function actionForms(widget: Widget): Element[] {
  return [...widget.result.querySelectorAll("form.action")];
}

function read(widget: Widget): Drafts {
  const values: Drafts["values"] = {};
  for (const field of actionForms(widget).flatMap(editedFields)) {
    values[keyOf(field)] = presentValue(field);
  }
  return { log: openLog(widget.state.query), values };
}

function restore(widget: Widget, drafts: Drafts): void {
  if (drafts.log !== openLog(widget.state.query)) return;
  for (const field of actionForms(widget).flatMap(fieldsOf)) {
    const value = drafts.values[keyOf(field)];
    if (value === undefined) continue;
    if (isBox(field)) field.checked = value === "true";
    else field.value = value;
  }
}

/** Keeps a page's drafts in its tab whenever it is left, and puts them back in its first answer. */
export function keepDrafts(widget: Widget): void {
  const name = storageKey(`drafts:${widget.tool}`);
  let answered = false;
  widget.onAnswer(() => {
    if (answered) return;
    answered = true;
    try {
      const kept = sessionStorage.getItem(name);
      if (kept) restore(widget, JSON.parse(kept));
    } catch {
      // A browser that allows no storage has none.
    }
  });
  const keep = () => {
    try {
      if (answered) sessionStorage.setItem(name, JSON.stringify(read(widget)));
    } catch {
      // Storage is full or blocked. The game itself is saved elsewhere.
    }
  };
  // A phone may drop a hidden page without telling it.
  document.addEventListener("visibilitychange", keep);
  addEventListener("pagehide", keep);
}
