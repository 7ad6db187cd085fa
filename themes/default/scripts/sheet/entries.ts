// Fetches the entries of the reader's sheet. The build has made each with the templates of the ready-made sheets.
import { el, fetchPage } from "../dom";
import { unpack } from "../parcels";
import { root } from "../site";
import { loadStyles } from "../styles";

/** As ownEntry in generator/render/sheet_own.go. */
interface Packed {
  key: string;
  title: string;
  whole?: boolean;
  proseAt?: string;
  html: string;
  styles?: string[];
}

export interface Entry {
  /** The key that it has today, which is not the one asked for if that is a former id or address. */
  key: string;
  title: string;
  /** It is a sheet by itself, such as a formation's, with its own columns and credits. */
  whole: boolean;
  element: HTMLElement;
  /** The lines that it adds to the foot of the sheet. */
  credits: Element[];
}

/** An entry, or why there is none. */
export type Fetched = Entry | "unknown" | "unreachable";

export async function fetchEntry(key: string, parcels: number): Promise<Fetched> {
  try {
    const packed = await unpack<Packed>("sheet", parcels, key);
    return packed ? await entryOf(packed) : "unknown";
  } catch {
    return "unreachable";
  }
}

async function entryOf({ key, title, whole = false, proseAt, html, styles = [] }: Packed): Promise<Entry> {
  const parsed = new DOMParser().parseFromString(html, "text/html").body;
  if (proseAt) parsed.querySelector("header")?.after(await proseOf(new URL(proseAt, root).href));
  for (const control of parsed.querySelectorAll(".controls, .widget, .no-print, .roll")) control.remove();
  for (const head of parsed.querySelectorAll(".sheet-head > h1")) head.replaceWith(el("h2", {}, ...head.childNodes));
  keepIDsApart(parsed);
  const credits = whole ? [] : [...parsed.querySelectorAll(":scope > .sheet-credits > *")];
  const element = whole ? el("section", { class: "whole-sheet" }, ...parsed.childNodes) : parsed.firstElementChild;
  if (!(element instanceof HTMLElement)) throw new Error(`${key} has no markup`);
  await Promise.all([picturesIn(document.adoptNode(element)), ...styles.map(loadStyles)]);
  return { key, title, whole, element, credits };
}

/** Takes what lies between a page's title and the mark that templates/page.html puts after its prose. */
async function proseOf(address: string): Promise<DocumentFragment> {
  const page = await fetchPage(address);
  const title = page.querySelector("main > h1");
  const end = page.querySelector("template#prose-end");
  if (!title || !end) throw new Error(`${address} has no prose`);
  const range = page.createRange();
  range.setStartAfter(title);
  range.setEndBefore(end);
  const prose = range.extractContents();
  for (const attribute of ["href", "src"]) {
    for (const element of prose.querySelectorAll(`[${attribute}]:not([${attribute}^='#'])`)) {
      const written = element.getAttribute(attribute) ?? "";
      if (!/^([a-z][a-z0-9+.-]*:|\/\/)/i.test(written)) element.setAttribute(attribute, new URL(written, address).href);
    }
  }
  // On the sheet, the page's title is itself a heading of the second level.
  for (const heading of prose.querySelectorAll("h1, h2, h3, h4, h5")) {
    const lower = document.createElement(`h${Number(heading.tagName[1]) + 1}`);
    lower.id = heading.id;
    lower.append(...heading.childNodes);
    heading.replaceWith(lower);
  }
  return prose;
}

let entriesMade = 0;

/** Each entry was written as if it were alone on the page. */
function keepIDsApart(entry: HTMLElement): void {
  const prefix = `e${++entriesMade}-`;
  for (const named of entry.querySelectorAll("[id]")) named.id = prefix + named.id;
  for (const tab of entry.querySelectorAll("input")) tab.name = prefix + tab.name;
  for (const link of entry.querySelectorAll("a[href^='#']")) {
    link.setAttribute("href", `#${prefix}${link.getAttribute("href")?.slice(1)}`);
  }
}

/** Waits for an entry's pictures, so that they are on the paper too, but not for ever. */
function picturesIn(entry: HTMLElement): Promise<unknown> {
  const patience = 5000;
  const pictures = [...entry.querySelectorAll("img")];
  for (const picture of pictures) picture.loading = "eager";
  const loaded = Promise.allSettled(pictures.map((picture) => picture.decode()));
  return Promise.race([loaded, new Promise((resolve) => setTimeout(resolve, patience))]);
}
