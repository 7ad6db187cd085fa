// Puts a search panel on the search page, or in a dialog over any other.

import { closest, el, wantsNewTab } from "../dom";
import { say } from "../say";
import { root } from "../site";
import { Panel } from "./panel";

let dialog: HTMLDialogElement | undefined;

/** Answers the query in the search page's address, and keeps the address in step. */
export function searchPage(input: HTMLInputElement, list: HTMLElement): void {
  const given = new URLSearchParams(location.search);
  const panel = new Panel(input, list, given.get("game") ?? "", (query) => {
    // Safari refuses a flood of changes, and the results matter more than the address.
    try {
      history.replaceState(null, "", `${location.pathname}${String(query) && "?"}${query}`);
    } catch {}
  });
  input.value ||= given.get("q") ?? "";
  input.form?.addEventListener("submit", async (event) => {
    event.preventDefault();
    await panel.settled;
    panel.links()[0]?.focus();
  });
  if (input.value === "") input.focus();
  void panel.ask({ book: given.get("book") ?? "", kind: given.get("kind") ?? "" });
}

/** Opens the dialog. typed is what the reader typed while this script was on its way. */
export function searchDialog(typed: string): void {
  dialog ??= newDialog();
  if (!dialog.open) dialog.showModal();
  const input = dialog.querySelector("input");
  if (!input) return;
  input.focus();
  input.select();
  if (typed === "") return;
  input.value = typed;
  input.dispatchEvent(new Event("input"));
}

function newDialog(): HTMLDialogElement {
  const input = el("input", {
    type: "search",
    "aria-label": say("Search the rules"),
    placeholder: say("Search the rules"),
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "go",
  });
  const close = el("button", { type: "button", class: "quiet" }, say("Close"));
  const form = el("form", { class: "search-box", role: "search" }, input, close);
  const list = el("ol", { class: "found" });
  const page = el("a", { class: "search-as-page" }, say("Open these results as a page"));
  const body = el("div", { class: "search-body" }, list);
  const made = el("dialog", { class: "search-dialog", "aria-label": say("Search") }, form, body);
  const panel = new Panel(input, list, document.documentElement.dataset.game ?? "", (query) => {
    page.href = `${root}search/?${query}`;
    page.hidden = !query.has("q");
  });
  body.append(page);
  input.addEventListener("input", () => body.scrollTo(0, 0));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await panel.settled;
    panel.links()[0]?.click();
  });
  made.addEventListener("click", (event) => {
    const follows = !event.defaultPrevented && !wantsNewTab(event) && closest(event, "a");
    if (follows || event.target === made || event.target === close) made.close();
  });
  // Left alone, the first Escape would only empty the box.
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.isComposing) return;
    event.preventDefault();
    made.close();
  });
  document.body.append(made);
  void panel.ask();
  return made;
}
