/** The URL of the site's root, wherever it is served from. It ends in a slash. */
export const root = new URL(document.documentElement.dataset.root || "./", location.href).href;

/** The site's public URL, or "" if it has none. */
export const base = document.documentElement.dataset.base ?? "";

/** A name for something kept in the browser, apart from that of any other site on this host. */
export function storageKey(name: string): string {
  return `loremaster:${new URL(root).pathname}:${name}`;
}

/** Reads what `remember` kept. A browser may forbid storage, which is the same as having none. */
export function recall(name: string): string {
  try {
    return localStorage.getItem(storageKey(name)) ?? "";
  } catch {
    return "";
  }
}

/** Keeps a value on this device, or drops it if it is empty. Reports whether the browser allowed it. */
export function remember(name: string, value: string): boolean {
  try {
    if (value) localStorage.setItem(storageKey(name), value);
    else localStorage.removeItem(storageKey(name));
    return true;
  } catch {
    return false;
  }
}

/** This page's address for other people: under the public URL if there is one, with no query. */
export const pageAddress = (base || root) + (location.origin + location.pathname).slice(root.length);

/** Whether this page was opened by its file's name. A disk, and a host such as itch.io, has no other way to reach one. */
export const onlyFiles = location.pathname.endsWith("/index.html");

/** An address that will work from here: that of one of the site's pages gains index.html, if this page's has it. */
export function reachable(address: string): string {
  if (!onlyFiles || !address) return address;
  const url = new URL(address, location.href);
  if (!url.href.startsWith(root) || !url.pathname.endsWith("/")) return address;
  url.pathname += "index.html";
  return url.href;
}
