// Links that were made to a site before it came here, and that only a script can follow.
import { reachable } from "./site";

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Programs differ mostly in what they put between the letters and digits of an anchor. */
function squeezed(anchor: string): string {
  return anchor
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** The address, from the home page, that a route such as #/rules/combat?id=cover stands for. */
export function addressOfRoute(hash: string): string {
  const [path = "", query] = hash.slice(1).split("?");
  const names = path.replace(/\.md$/, "").split("/");
  const folders = names.filter((name) => name !== "README" && /[^.]/.test(decoded(name)));
  const anchor = new URLSearchParams(query).get("id");
  return `./${folders.map((name) => `${name}/`).join("")}${anchor ? `#${anchor}` : ""}`;
}

/** Leads on from a route, or from another program's spelling of an anchor. */
export function followFormerLink(): void {
  if (location.hash.startsWith("#/")) {
    const isHome = new URL(".", location.href).href === new URL(document.documentElement.dataset.root ?? "", location.href).href;
    if (isHome) location.replace(reachable(new URL(addressOfRoute(location.hash), location.href).href));
    return;
  }
  const wanted = squeezed(decoded(location.hash));
  const found = [...document.querySelectorAll("main [id]")].find((element) => squeezed(element.id) === wanted);
  if (wanted && found) location.replace(`#${found.id}`);
}
