import { root } from "../site";
import type { Widget } from "../widget/widget";
import { previewing, send, supported } from "./client";

/** Stores the tools and every rule that a game shows. A saved game also keeps the rules that it began with. */
export function keepGame(widget: Widget): void {
  if (!supported || previewing) return;
  const sent = new Set<string>();
  widget.onAnswer((_state, _answer, arrived) => {
    const links = [...widget.result.querySelectorAll<HTMLAnchorElement>("a[href]:not(svg a)")].map(({ href }) => href);
    const pages = [root, ...links].filter((href) => href.startsWith(root));
    const urls = [...new Set(pages.map((href) => href.replace(/[?#].*/, "")))].filter((url) => !sent.has(url));
    for (const url of urls) sent.add(url);
    const hold = "saved" in widget.element.dataset ? { url: location.href, renew: !arrived } : undefined;
    send({ do: "keep game", urls, hold })
      .then(({ trouble }) => {
        if (trouble) sent.clear(); // so that the next answer tries them all again
      })
      .catch(() => {}); // a private window has no service workers
  });
}
