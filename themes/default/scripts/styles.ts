// Fetches the extra style sheets that generator/internal/styles makes, for what a page did not show at first.
import { el } from "./dom";
import { root } from "./site";

const loading = new Map<string, Promise<void>>();

/** Waits for a tool's styles, if it has any of its own. An answer is still worth showing without them, so it never throws. */
export async function loadStyles(name: string): Promise<void> {
  if (!EXTRA_STYLES.split(" ").includes(name)) return;
  const path = `loremaster/for-${name}.css`;
  if (!document.querySelector(`link[href$="${path}"]`)) loading.set(name, addLink(root + path));
  await loading.get(name);
}

function addLink(href: string): Promise<void> {
  const ours = document.querySelectorAll('link[href*="loremaster/main.css"], link[href*="loremaster/for-"]');
  const last = [...ours].at(-1);
  if (!last) return Promise.resolve();
  const link = el("link", { rel: "stylesheet", href });
  last.after(link);
  return new Promise((resolve) => {
    link.addEventListener("load", () => resolve());
    link.addEventListener("error", () => {
      link.remove(); // so that the next answer tries again
      resolve();
    });
  });
}
