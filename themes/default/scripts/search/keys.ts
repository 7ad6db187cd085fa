// All of search that every page loads: the ways to open it.

import { closest, wantsNewTab } from "../dom";
import { say } from "../say";
import { root } from "../site";
import { lastVisit } from "./visit";

/** What is typed between the shortcut and the dialog's arrival. */
let waiting: string | undefined;

export function watchForSearch(): void {
  const input = document.querySelector<HTMLInputElement>("#query");
  const list = document.querySelector<HTMLElement>("ol#results");
  if (input && list) {
    import("./open").then(
      ({ searchPage }) => searchPage(input, list),
      () => list.before(say("Search could not be loaded. Check your connection, then reload the page.")),
    );
  } else {
    // Back may load the page again, show it as it was left, or only move within it.
    returnToResults();
    addEventListener("pageshow", (event) => event.persisted && returnToResults());
    addEventListener("popstate", returnToResults);
  }
  const open = (event: Event) => {
    event.preventDefault();
    if (input && list) {
      input.focus();
      input.select();
    } else void openDialog();
  };
  document.addEventListener("click", (event) => {
    if (!wantsNewTab(event) && closest(event, "a[data-search]")) open(event);
  });
  document.addEventListener("keydown", (event) => {
    const command = event.ctrlKey || event.metaKey;
    const writing = closest(event, "input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable]");
    if (command ? event.key?.toLowerCase() === "k" && !event.shiftKey : event.key === "/" && !writing) open(event);
    else if (waiting !== undefined && !command && event.key.length === 1) {
      event.preventDefault();
      waiting += event.key;
    }
  });
}

function returnToResults(): void {
  const visit = lastVisit();
  if (!visit) return;
  import("./open").then(
    ({ returnToDialog }) => returnToDialog(visit),
    () => undefined, // the page is still there, and so is the way to open search
  );
}

async function openDialog(): Promise<void> {
  waiting ??= "";
  try {
    const { searchDialog } = await import("./open");
    searchDialog(waiting ?? "");
  } catch {
    location.assign(`${root}search/`);
  } finally {
    waiting = undefined;
  }
}
