// The stored files: one cache for each build, so that two builds never mix.
import { prefix, root } from "./state";

const buildPrefix = `${prefix}build `;
const checksumHeader = "Loremaster-Checksum";

/** A file's address from the site's root, as generator/offline lists it. */
export function pathOf(url: string): string {
  const path = new URL(url).pathname.slice(new URL(root).pathname.length).replace(/(^|\/)index\.html$/, "$1");
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

export function urlOf(path: string): string {
  return root + path.split("/").map(encodeURIComponent).join("/");
}

/** Asks the host for a file. A host that refuses a folder's address, as itch.io does, is asked for its index.html. */
export async function download(address: string, options: RequestInit): Promise<Response> {
  const response = await fetch(address, options);
  const url = new URL(address);
  if (response.status !== 403 || !url.pathname.endsWith("/")) return response;
  url.pathname += "index.html";
  return fetch(url.href, options);
}

/** The builds that have anything stored, newest first. */
export async function storedBuilds(): Promise<string[]> {
  const names = (await caches.keys()).filter((name) => name.startsWith(buildPrefix));
  return names.map((name) => name.slice(buildPrefix.length)).reverse();
}

export async function storedPaths(build: string): Promise<string[]> {
  const cache = await caches.open(buildPrefix + build);
  return (await cache.keys()).map(({ url }) => pathOf(url));
}

export function read(build: string, path: string): Promise<Response | undefined> {
  return caches.match(urlOf(path), { cacheName: buildPrefix + build, ignoreVary: true });
}

export async function write(build: string, path: string, file: Response): Promise<void> {
  const cache = await caches.open(buildPrefix + build);
  await cache.put(urlOf(path), file);
}

export function erase(build: string): Promise<boolean> {
  return caches.delete(buildPrefix + build);
}

/** Returns a copy of a response that carries the checksum of its content. */
export async function stamped(response: Response): Promise<Response> {
  const content = new Uint8Array(await response.arrayBuffer());
  const headers = new Headers(response.headers);
  for (const name of ["Content-Encoding", "Content-Length", "Vary"]) headers.delete(name);
  headers.set(checksumHeader, String(crc32(content)));
  return new Response(content, { headers });
}

/** Whether a stamped file has one of these checksums. */
export function hasChecksum(file: Response, checksums: number[]): boolean {
  return checksums.includes(Number(file.headers.get(checksumHeader)));
}

/** The table for the CRC-32 of zip and gzip, which browsers do not offer. */
const remainders = Uint32Array.from({ length: 256 }, (_, byte) => {
  let remainder = byte;
  for (let bit = 0; bit < 8; bit++) remainder = (remainder >>> 1) ^ (remainder & 1 ? 0xedb88320 : 0);
  return remainder;
});

function crc32(content: Uint8Array): number {
  const crc = content.reduce((sofar, byte) => (remainders[(sofar ^ byte) & 0xff] ?? 0) ^ (sofar >>> 8), -1);
  return ~crc >>> 0; // the shift makes it unsigned
}
