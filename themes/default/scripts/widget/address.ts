// Keeps the address of a tool's page, and the browser's Back button, in step with the answer.
import { readQuery } from "./query";
import type { Widget } from "./widget";

/** Static hosts refuse a longer query, so it goes after the #, as in tool.Address. */
const longestQuery = 6000;

let addressDue = 0;

/** A long address is slow to set, so it waits until the answer is on the screen. */
export function showInAddressBar(query: string): void {
  const pause = 100;
  clearTimeout(addressDue);
  if (query.length > longestQuery) addressDue = window.setTimeout(setAddress, pause, query);
  else setAddress(query);
}

function setAddress(query: string): void {
  try {
    const anchor = location.hash.startsWith("#?") ? "" : location.hash;
    const rest = query.length > longestQuery ? `#?${query}` : `${query && `?${query}`}${anchor}`;
    history.replaceState(history.state, "", location.pathname + rest);
  } catch {
    // Safari limits how often the address may change. The next answer brings it up to date.
  }
}

/**
 * A page has one entry in the browser's history, however much is played on it. It gets a second when it first
 * shows a screen with a way back, such as an enemy's sheet. They are the outer and the inner entry.
 */
type Entry = "outer" | "inner" | undefined;

function presentEntry(): Entry {
  return history.state?.entry;
}

/**
 * Makes Back close a screen within the tool before it leaves the page.
 * Call it after adding the listener that sets the address.
 */
export function followHistory(widget: Widget): void {
  const wayBack = () => widget.result.querySelector<HTMLElement>("[data-back]");
  let lastState: { entry?: Entry } | null = history.state;
  let movedWithinPage = false;

  widget.onAnswer((_state, _answer, arrived) => {
    if (!arrived && wayBack() && presentEntry() !== "inner") addInnerEntry();
    lastState = history.state;
  });

  addEventListener("popstate", () => {
    const entry = presentEntry();
    movedWithinPage = entry !== undefined && lastState?.entry !== undefined;
    if (movedWithinPage) {
      // The entry still holds the game as it was when it was left.
      history.replaceState({ ...lastState, entry }, "");
      setAddress(widget.state.query);
    }
    lastState = history.state;
    if (!movedWithinPage || entry === "inner") return;
    const control = wayBack();
    if (control) {
      widget.act(readQuery(control.dataset.set ?? ""));
    } else {
      // The screen was closed by its own button, so this press of Back is meant to leave the page.
      history.back();
    }
  });

  // Following a long link from this page changes only the fragment, which loads nothing.
  addEventListener("hashchange", () => {
    if (!movedWithinPage && location.hash.startsWith("#?")) location.reload();
  });
}

function addInnerEntry(): void {
  try {
    history.replaceState({ ...history.state, entry: "outer" }, "");
    history.pushState({ ...history.state, entry: "inner" }, "");
  } catch {
    // Safari limits how often the history may change. Back then leaves the page.
  }
}
