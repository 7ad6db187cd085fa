// Puts a search panel on the search page, or in a dialog over any other.

import { closest, el, wantsNewTab } from "../dom";
import { say } from "../say";
import { root } from "../site";
import { Panel } from "./panel";
import { keepVisit, lastVisit, type Visit } from "./visit";

let made: { dialog: HTMLDialogElement; panel: Panel; body: HTMLElement } | undefined;

/** Answers the query in the search page's address, and keeps the address in step. */
export async function searchPage(input: HTMLInputElement, list: HTMLElement): Promise<void> {
  const given = new URLSearchParams(location.search);
  const visit = lastVisit();
  const panel = new Panel(input, list, given.get("game") ?? "", (query) => {
    keepVisit(undefined, `${location.pathname}${String(query) && "?"}${query}`);
  });
  input.form?.addEventListener("submit", async (event) => {
    event.preventDefault();
    await panel.settled;
    panel.links()[0]?.focus();
  });
  document.addEventListener("click", (event) => {
    const link = closest<HTMLAnchorElement>(event, "a");
    if (link && !event.defaultPrevented) keepVisit(panel.visit(scrollY, link.href));
  });
  if (visit) {
    // The browser would restore the scroll before there are results to scroll through.
    await panel.revisit(visit);
    keepVisit(visit);
    scrollTo(0, visit.scroll);
    return;
  }
  input.value ||= given.get("q") ?? "";
  if (input.value === "") input.focus();
  await panel.ask({ book: given.get("book") ?? "", kind: given.get("kind") ?? "" });
}

/** Opens the dialog. typed is what the reader typed while this script was on its way. */
export function searchDialog(typed: string): void {
  const { input } = openDialog().panel;
  input.focus();
  input.select();
  if (typed === "") return;
  input.value = typed;
  input.dispatchEvent(new Event("input"));
}

/** Opens the dialog as the reader left it. */
export async function returnToDialog(visit: Visit): Promise<void> {
  const { panel, body } = openDialog();
  await panel.revisit(visit);
  body.scrollTo(0, visit.scroll);
}

function openDialog() {
  made ??= newDialog();
  if (!made.dialog.open) made.dialog.showModal();
  return made;
}

function newDialog() {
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
  const dialog = el("dialog", { class: "search-dialog", "aria-label": say("Search") }, form, body);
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
  const dismiss = () => {
    keepVisit(undefined);
    dialog.close();
  };
  dialog.addEventListener("click", (event) => {
    const link = closest<HTMLAnchorElement>(event, "a");
    if (link && !event.defaultPrevented && !wantsNewTab(event)) {
      keepVisit(panel.visit(body.scrollTop, link.href));
      dialog.close();
    } else if (event.target === dialog || event.target === close) dismiss();
  });
  dialog.addEventListener("cancel", dismiss);
  addEventListener("popstate", () => lastVisit() || dialog.close());
  // Left alone, the first Escape would only empty the box.
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.isComposing) return;
    event.preventDefault();
    dismiss();
  });
  document.body.append(dialog);
  void panel.ask();
  return { dialog, panel, body };
}
