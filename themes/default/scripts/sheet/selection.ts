// The ids on the reader's own sheet. They are kept on the device, and a link carries them as ?r=one,two.
import { toast } from "../dom";
import { say } from "../say";
import { reachable, recall, remember, root } from "../site";

export const mostEntries = 100;

/** Reads a list of ids as a link or a forum may have left it. */
export function readIDs(list: string): string[] {
  return [...new Set(list.toLowerCase().split(/[\s,]+/))].filter((id) => id !== "");
}

export function saved(): string[] {
  return readIDs(recall("sheet"));
}

export function save(ids: string[]): boolean {
  return remember("sheet", ids.join(","));
}

/** The sheet's address from the site's root. */
export function address(ids: string[]): string {
  return ids.length > 0 ? `sheets/?r=${ids.map(encodeURIComponent).join(",")}` : "sheets/";
}

/** Adds the record that an "Add to my sheet" link is for. The link then leads to the sheet. */
export function add(link: HTMLAnchorElement): void {
  const ids = readIDs(`${saved()},${link.dataset.sheetAdd}`);
  if (ids.length > mostEntries) {
    toast(say("Your sheet is full: it takes {most} entries.", { most: mostEntries }));
  } else if (save(ids)) {
    link.dataset.added = "yes";
    link.href = `${root}sheets/`;
    link.textContent = say("See my sheet");
    toast(say("Added. Your sheet has {count} {count:entry|entries}.", { count: ids.length }));
  } else {
    location.assign(reachable(link.href)); // with no storage, the link is all there is
  }
}
