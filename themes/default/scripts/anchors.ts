import { el } from "./dom";
import { say } from "./say";
import { pageAddress } from "./site";

/** Gives each heading and row a mark that copies its link. The keyboard has the list of contents and the rolls for that. */
export function addAnchors(): void {
  for (const place of document.querySelectorAll("main :is(h2, h3, h4, tr)[id]:not(.record-title)")) {
    const href = `#${encodeURIComponent(place.id)}`;
    const attributes = { class: "anchor no-print", href, title: say("Copy the link"), tabindex: "-1", "aria-hidden": "true" };
    const holder = place instanceof HTMLTableRowElement ? place.cells[0] : place;
    holder?.append(el("a", { ...attributes, "data-copy-text": pageAddress + href }));
  }
}
