// All of printing and the sheet builder that every page loads.
import { closest, wantsNewTab } from "../dom";
import { say } from "../say";
import { pageAddress, recall, storageKey } from "../site";

/** A longer address would not fit the foot of the page. */
const longestAddress = 240;

export function watchForPrint(): void {
  showSheet();
  // The sheet may change in another tab, or while this page waits in the history.
  addEventListener("storage", ({ key }) => (key === null || key === storageKey("sheet")) && showSheet());
  addEventListener("pageshow", ({ persisted }) => persisted && showSheet());
  addEventListener("popstate", showSheet);
  document.addEventListener("click", (event) => {
    if (closest(event, "[data-print]")) print();
    const link = closest<HTMLAnchorElement>(event, "a[data-sheet-add]:not([data-added])");
    if (!link || wantsNewTab(event)) return;
    event.preventDefault();
    import("./selection").then(
      ({ add }) => add(link),
      () => location.assign(link.href),
    );
  });
  // The footer gives the address of this very answer or selection, where the build knew only the page's.
  addEventListener("beforeprint", () => {
    const whole = pageAddress + location.search;
    document.documentElement.dataset.address = whole.length > longestAddress ? pageAddress : whole;
  });
}

/** Brings the page up to date with the reader's sheet. A reader who has none loads no code for it. */
function showSheet(): void {
  const hasOwn = recall("sheet") !== "";
  const home = document.getElementById("my-sheet");
  if (!home) {
    if (hasOwn || document.querySelector("[data-added]"))
      import("./selection").then(({ showAdded }) => showAdded(), console.warn);
  } else if (hasOwn || !home.hidden || new URLSearchParams(location.search).has("r")) {
    if (home.hidden) home.setAttribute("aria-busy", "true");
    home.toggleAttribute("data-loading", true);
    import("./builder").then(
      ({ refresh }) => refresh(home),
      () => home.nextElementSibling?.replaceChildren(say("Your sheet could not be loaded. Check your connection, and reload.")),
    );
  } else {
    home.removeAttribute("data-loading");
  }
}
