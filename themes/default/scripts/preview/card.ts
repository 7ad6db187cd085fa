// The card that previews a record. Its words are those that the record's page gives to link previews.
import { el } from "../dom";
import { reachable } from "../site";

const summaries = new Map<string, Promise<string[]>>();
const card = el("div", { class: "preview no-print", id: "record-preview", role: "tooltip" });
let owner: Element | undefined;

async function fetchSummary(url: string): Promise<string[]> {
  const response = await fetch(reachable(url));
  if (!response.ok) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString((await response.text()).split("</head>")[0] ?? "", "text/html");
  return ["title", "description"].map((name) => page.querySelector<HTMLMetaElement>(`[property="og:${name}"]`)?.content ?? "");
}

const attended = (link: Element) => link.matches(":hover, :focus-visible");

/** Shows the card, if the reader is still on the link when its words come. */
export async function preview(link: Element): Promise<void> {
  const url = new URL(link.getAttribute("href") ?? "", location.href).href.replace(/[?#].*/, "");
  if (!attended(link)) return;
  const summary = summaries.get(url) ?? fetchSummary(url);
  summaries.set(url, summary);
  // A preview is a courtesy, so a failure shows nothing, and the next hover tries again.
  const [title, description = ""] = await summary.catch(() => [""]);
  if (!title) summaries.delete(url);
  if (!title || !attended(link)) return;
  close();
  owner = link;
  link.setAttribute("aria-describedby", card.id);
  card.replaceChildren(el("strong", {}, title), el("p", {}, description));
  link.closest("main")?.append(card);
  place(link);
}

/** Below the link, or above it at the foot of the screen. */
function place(link: Element): void {
  const gap = 8;
  const { left, top, bottom } = link.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = card;
  const fitsBelow = bottom + gap + height < innerHeight;
  card.style.left = `${scrollX + Math.max(gap, Math.min(left, document.documentElement.clientWidth - width - gap))}px`;
  card.style.top = `${scrollY + (fitsBelow ? bottom + gap : top - gap - height)}px`;
}

function close(): void {
  owner?.removeAttribute("aria-describedby");
  owner = undefined;
  card.remove();
}

function closeIfLeft(): void {
  // Time to move the pointer from the link on to the card.
  const crossing = 200;
  if (owner) setTimeout(() => owner && !attended(owner) && !card.matches(":hover") && close(), crossing);
}

document.addEventListener("pointerout", closeIfLeft);
document.addEventListener("focusout", closeIfLeft);
document.addEventListener("keydown", (event) => event.key === "Escape" && close());
addEventListener("pagehide", close);
