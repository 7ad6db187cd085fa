// Takes a record out of its own page, to stand on the reader's sheet.
import { el } from "../dom";
import { reachable, root } from "../site";

/** The record as an entry, or why there is none. */
export type Lifted = HTMLElement | "unknown" | "unreachable";

/** Controls, and the parts of a page that are only ways to others. */
const leftOut = ".controls, .roll, .widget, .no-print, .fold, .link-list, :is(h2, h3):has(+ .link-list)";

export async function lift(id: string): Promise<Lifted> {
  if (!/^[a-z0-9-]{1,200}$/.test(id)) return "unknown";
  const address = `${root}r/${id}/`;
  try {
    const response = await fetch(reachable(address));
    if (!response.ok) return response.status === 404 || response.status === 403 ? "unknown" : "unreachable";
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const body = page.querySelector<HTMLElement>(".record-body");
    const replacement = body?.dataset.replacedBy;
    if (replacement) return await lift(replacement);
    return body ? entry(id, address, page, body) : "unknown";
  } catch {
    return "unreachable";
  }
}

function entry(id: string, address: string, page: Document, body: HTMLElement): HTMLElement {
  const title = el("h2", {}, el("a", { href: address }, page.querySelector("h1")?.textContent ?? id));
  const head = el("header", {}, title, " ", page.querySelector(".record-head .mark") ?? "");
  if (body.dataset.whose) head.append(" ", el("span", { class: "muted" }, body.dataset.whose));
  rehome(body, id, address);
  return el("section", { class: `entry entry-${body.dataset.kind}` }, head, ...body.childNodes);
}

/** Keeps links and pictures leading where they did, and ids apart from those of other entries. */
function rehome(body: HTMLElement, id: string, address: string): void {
  for (const extra of body.querySelectorAll(leftOut)) extra.remove();
  for (const named of body.querySelectorAll("[id]")) named.id = `${id}.${named.id}`;
  for (const name of ["href", "src"]) {
    for (const link of body.querySelectorAll(`[${name}]`)) {
      const target = link.getAttribute(name) ?? "";
      if (target.startsWith("#")) link.setAttribute(name, `#${id}.${target.slice(1)}`);
      else if (!/^([a-z]+:|\/\/)/i.test(target)) link.setAttribute(name, new URL(target, address).href);
    }
  }
  for (const heading of body.querySelectorAll("h2, h3, h4, h5")) {
    heading.setAttribute("aria-level", String(Number(heading.tagName[1]) + 1));
  }
}
