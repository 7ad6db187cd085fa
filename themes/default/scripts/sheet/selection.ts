// What is on the reader's own sheet: ids of records and addresses of pages. They are kept on the device,
// and a link carries them as ?r=one,two. Another tab may change them at any time, so every change reads them afresh.
import { toast } from "../dom";
import { say } from "../say";
import { reachable, recall, remember, root } from "../site";

export const mostEntries = 100;

/** Reads a list of keys as a link or a forum may have left it. */
export function readKeys(list: string): string[] {
  return [...new Set(list.toLowerCase().split(/[\s,]+/))].filter((key) => key !== "");
}

export function saved(): string[] {
  return readKeys(recall("sheet"));
}

export function save(keys: string[]): boolean {
  return remember("sheet", keys.join(","));
}

/** The sheet's address from the site's root. */
export function address(keys: string[]): string {
  const list = keys.map((key) => encodeURIComponent(key).replaceAll("%2F", "/")).join(",");
  return list ? `sheets/?r=${list}` : "sheets/";
}

/** Adds what an "Add to my sheet" link is for. */
export function add(link: HTMLAnchorElement): void {
  const keys = readKeys(`${saved()},${link.dataset.sheetAdd}`);
  if (keys.length > mostEntries) {
    toast(say("Your sheet is full: it takes {most} entries.", { most: mostEntries }));
  } else if (save(keys)) {
    showAdded();
    toast(say("Added. Your sheet has {count} {count:entry|entries}.", { count: keys.length }));
  } else {
    location.assign(reachable(link.href)); // with no storage, the link is all there is
  }
}

/** Has each "Add to my sheet" link say whether its entry is on the sheet. One that is leads there. */
export function showAdded(): void {
  const keys = saved();
  for (const link of document.querySelectorAll<HTMLAnchorElement>("a[data-sheet-add]")) {
    const key = link.dataset.sheetAdd ?? "";
    const added = keys.includes(key);
    if (added === link.hasAttribute("data-added")) continue;
    link.toggleAttribute("data-added", added);
    link.href = root + address(added ? [] : [key]);
    link.textContent = added ? say("On my sheet") : say("Add to my sheet");
  }
}
