import { reachable } from "./site";

/** Makes an element. Strings among its children stay text. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Makes a button. */
export function button(label: string, press: () => void): HTMLButtonElement {
  const element = el("button", { type: "button" }, label);
  element.addEventListener("click", press);
  return element;
}

/** The nearest element that matches, from an event's target outwards. */
export function closest<Found extends Element = HTMLElement>(event: Event, selector: string): Found | null {
  return event.target instanceof Element ? event.target.closest<Found>(selector) : null;
}

/** Whether a click asks for a new tab or window, which a script should leave alone. */
export function wantsNewTab(event: MouseEvent): boolean {
  return event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
}

/** The message of anything thrown. */
export function reason(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Shows a short message at the foot of the screen, and reads it out. Removing the element takes it back. */
export function toast(text: string): HTMLElement {
  document.querySelector(".toast")?.remove();
  const box = el("div", { class: "toast", role: "status" });
  (document.querySelector("dialog[open]") ?? document.body).append(box);
  // A screen reader notices only a change to a region that is already there.
  requestAnimationFrame(() => box.append(text));
  setTimeout(() => box.remove(), 2000 + 50 * text.length);
  return box;
}

/** Fetches one of the site's pages, without running or loading anything in it. */
export async function fetchPage(address: string): Promise<Document> {
  const response = await fetch(reachable(address));
  if (!response.ok) throw new Error(`${address} answered ${response.status}`);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

/** Whether an element is scrolled away, or behind the bar at the top of the screen. */
export function offScreen(element: Element): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom < (Number.parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) || 0) || top > innerHeight;
}
