// All of search that every page loads: the ways to open it.

import { closest, wantsNewTab } from "../dom";
import { say } from "../say";
import { root } from "../site";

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
