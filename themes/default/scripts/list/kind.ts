// The list of the records of a kind that a site declares.
import { el } from "../dom";
import { say } from "../say";
import { root } from "../site";
import { List } from "./list";
import type { Line } from "./select";

type Cell = string | number | boolean | string[] | null;

interface Column {
  param: string;
  type: "text" | "number" | "dice" | "choice" | "list" | "yes-no" | "record";
  choices?: string[];
  hidden?: boolean;
}

/** What render/kind_data.go writes. */
interface Data {
  columns: Column[];
  rows: [id: string, name: string, nicknames: string, ...cells: Cell[]][];
  dice: Record<string, number>;
  names: Record<string, string>;
}

interface Item extends Line {
  name: string;
  cells: Cell[];
}

const longestCell = 140;
/** The ids of more would make an address too long for some hosts. */
const longestCardQuery = 6000;

function textsOf(cell: Cell, column: Column, data: Data): string[] {
  if (cell === null) return [];
  if (Array.isArray(cell)) return cell;
  if (typeof cell === "boolean") return [cell ? say("yes") : say("no")];
  return [column.type === "record" ? (data.names[cell] ?? "") : String(cell)];
}

function orderOf(cell: Cell, column: Column, data: Data): number | undefined {
  if (typeof cell !== "string") return undefined;
  if (column.type === "dice") return data.dice[cell] ?? (Number(cell) || 0);
  return column.type === "choice" ? column.choices?.indexOf(cell) : undefined;
}

function itemOf([id, name, nicknames, ...cells]: Data["rows"][number], data: Data): Item {
  const everyText = [name, nicknames];
  const item: Item = { id, name, cells, values: { text: everyText } };
  const order: Record<string, number | undefined> = Object.create(null);
  for (const [index, column] of data.columns.entries()) {
    const cell = cells[index] ?? null;
    const texts = textsOf(cell, column, data);
    // A box that nobody ticked is as good as a no.
    if (column.type === "yes-no") item.values[column.param] = cell ? ["yes"] : ["no"];
    else if (column.type === "number") item.values[column.param] = typeof cell === "number" ? cell : undefined;
    else {
      item.values[column.param] = texts;
      everyText.push(...texts);
    }
    order[column.param] = orderOf(cell, column, data);
  }
  item.order = order;
  return item;
}

function linkTo(id: string, name: string): HTMLElement {
  return el("a", { href: `${root}r/${id}/`, "data-record": id }, name);
}

function clip(text: string): string {
  const letters = [...text];
  return letters.length > longestCell ? `${letters.slice(0, longestCell - 1).join("")}…` : text;
}

function contentOf(cell: Cell, column: Column, data: Data): Node | string {
  const text = textsOf(cell, column, data).join(", ");
  if (typeof cell === "string" && column.type === "record") return linkTo(cell, text);
  if (column.type === "dice" && Object.hasOwn(data.dice, text)) {
    return el("a", { href: `${root}tools/roll/?${new URLSearchParams({ dice: text })}` }, text);
  }
  return clip(text);
}

/** The row that render/kind_list.go writes. */
function draw(item: Item, data: Data): HTMLElement {
  const row = el("tr", {}, el("th", { scope: "row" }, linkTo(item.id, item.name)));
  for (const [index, column] of data.columns.entries()) {
    if (column.hidden) continue;
    row.append(el("td", column.type === "number" ? { class: "number" } : {}, contentOf(item.cells[index] ?? null, column, data)));
  }
  return row;
}

function count(shown: number, found: number): string {
  if (found === 0) return say("None matches.");
  return shown < found ? say("{shown} of {all}", { shown, all: found }) : say("{count} in the list", { count: found });
}

/** Makes the link to the cards ask for just the records that were found. */
function offerCards(link: HTMLAnchorElement | null, found: Item[] | undefined): void {
  if (!link) return;
  const query = found ? `r=${found.map(({ id }) => id).join(",")}` : "";
  link.search = query.length <= longestCardQuery ? query : "";
  link.hidden = found?.length === 0;
}

/** Makes a list's filters and headings work. */
export function enliven(element: HTMLElement): void {
  let data: Data;
  new List<Item>(element, {
    address: element.dataset.list ?? "",
    read(json) {
      data = json as Data;
      return data.rows.map((row) => itemOf(row, data));
    },
    draw: (item) => draw(item, data),
    count,
    narrowed: (found) => offerCards(element.querySelector("a[data-cards]"), found),
  });
}
