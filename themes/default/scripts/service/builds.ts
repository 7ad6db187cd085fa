// Which build the host has, and what is in a build. generator/offline writes both files.

import { say } from "../say";
import { read, urlOf, write } from "./store";

/** The checksums that a build's files may arrive with, by path. A gzipped file has two: it may arrive unpacked. */
export type List = Map<string, number[]>;

interface ListFile {
  build: string;
  files: Record<string, number>;
  unpacked?: Record<string, number>;
}

const listPath = "loremaster/files.json";
const lists = new Map<string, List>();

/** What the host said when it was last asked. */
export const host = {
  /** Its build: "" if it has none, and undefined if it has never answered. */
  build: undefined as string | undefined,
  bytes: 0,
  reachable: true,
};

let asking: Promise<string | undefined> | undefined;

/** The build that the host has now: "" if it has none, and undefined if it cannot be reached. */
export function published(): Promise<string | undefined> {
  asking ??= askHost().finally(() => {
    asking = undefined;
  });
  return asking;
}

async function askHost(): Promise<string | undefined> {
  try {
    const response = await fetch(urlOf("loremaster/build.json"), { cache: "no-store", signal: AbortSignal.timeout(20_000) });
    const summary = response.status === 404 ? { build: "", bytes: 0 } : await response.json();
    host.build = summary.build;
    host.bytes = summary.bytes;
    host.reachable = true;
    return host.build;
  } catch {
    host.reachable = false;
    return undefined;
  }
}

function remember(file: ListFile): List {
  const list: List = new Map();
  for (const [path, checksum] of Object.entries(file.files)) list.set(path, [checksum]);
  for (const [path, checksum] of Object.entries(file.unpacked ?? {})) list.get(path)?.push(checksum);
  lists.set(file.build, list);
  return list;
}

/** A build's list, if it is stored. Someone who only reads never fetches one until the site changes. */
export async function storedList(build: string): Promise<List | undefined> {
  const known = lists.get(build);
  if (known) return known;
  const file = await read(build, listPath);
  return file && remember(await file.json());
}

export async function fetchList(build: string): Promise<List> {
  const stored = await storedList(build);
  if (stored) return stored;
  const response = await fetch(urlOf(listPath), { cache: "no-store" });
  const text = await response.text();
  const file: ListFile | undefined = response.ok ? JSON.parse(text) : undefined;
  if (file?.build !== build) throw new Error(say("the site is being updated"));
  await write(build, listPath, new Response(text));
  return remember(file);
}

export function forgetList(build: string): void {
  lists.delete(build);
}
