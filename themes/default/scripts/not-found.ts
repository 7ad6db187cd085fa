// Suggests the pages whose addresses are nearest to one that does not exist.
import { el, fetchPage } from "./dom";
import { say } from "./say";
import { root } from "./site";

const most = 5;

/** The runs of three letters in an address, which a typo or a move mostly leaves alone. */
function trigrams(address: string): Set<string> {
  const words = ` ${address
    .toLowerCase()
    .replace(/(index)?\.(html?|md)$|[^\p{L}\p{N}]+/gu, " ")
    .trim()} `;
  return new Set(Array.from({ length: Math.max(words.length - 2, 0) }, (_, at) => words.slice(at, at + 3)));
}

function likeness(a: Set<string>, b: Set<string>): number {
  const shared = [...a].filter((gram) => b.has(gram)).length;
  return (2 * shared) / (a.size + b.size || 1);
}

function readable(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

async function suggestion(address: string): Promise<HTMLElement> {
  const page = await fetchPage(root + address).catch(() => undefined);
  return el("li", {}, el("a", { href: root + address }, page?.title || readable(address)));
}

/** Lists the nearest pages in the box. If the sitemap cannot be fetched, the page's own links remain. */
export async function suggestPages(box: HTMLElement): Promise<void> {
  const sitemap = await (await fetch(`${root}sitemap.xml`)).text();
  const urls = [...new DOMParser().parseFromString(sitemap, "application/xml").querySelectorAll("loc")].map(
    (loc) => loc.textContent,
  );
  const home = urls.reduce((shortest, url) => (url.length < shortest.length ? url : shortest), urls[0] ?? "");
  const wanted = trigrams(readable(location.pathname.slice(new URL(root).pathname.length)));
  const nearest = urls
    .map((url) => url.slice(home.length))
    .map((address) => ({ address, score: likeness(wanted, trigrams(readable(address))) }))
    .filter(({ score }) => score > 0.25)
    .sort((a, b) => b.score - a.score)
    .slice(0, most);
  if (nearest.length === 0) return;
  const items = await Promise.all(nearest.map(({ address }) => suggestion(address)));
  box.append(el("h2", {}, say("Did you mean one of these?")), el("ul", {}, ...items));
}
