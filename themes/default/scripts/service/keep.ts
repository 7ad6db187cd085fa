// Stores files ahead of need, and carries what is stored over to a new build.

import { say } from "../say";
import { fetchList, forgetList, host, type List, published } from "./builds";
import { isForTheme, isForTools, isPage, isSmallModule, isWholeModule } from "./paths";
import { buildsInUse, save, state } from "./state";
import { download, erase, hasChecksum, read, stamped, storedBuilds, storedPaths, urlOf, write } from "./store";

/** How the storing stands. */
export const work = { waiting: 0, progress: 0, trouble: "" };
let queue = Promise.resolve();

const downloadsAtOnce = 6;

/** Finds a build's file among those stored, for it or for any build that had the very same file. */
export async function reuse(build: string, path: string, checksums: number[]): Promise<Response | undefined> {
  const own = await read(build, path);
  if (own && hasChecksum(own, checksums)) return own;
  for (const other of await storedBuilds()) {
    const file = await read(other, path);
    if (file && hasChecksum(file, checksums)) {
      await write(build, path, file.clone());
      return file;
    }
  }
  return undefined;
}

async function store(build: string, path: string, checksums: number[]): Promise<void> {
  if (await reuse(build, path, checksums)) return;
  const response = await download(urlOf(path), { cache: "reload" });
  if (!response.ok) throw new Error(say("the host would not send {file}", { file: path || say("the home page") }));
  const file = await stamped(response);
  // Some hosts add to every page, so a page that is not as listed is judged by the host's build.
  const genuine = hasChecksum(file, checksums) || (isPage(path) && (await published()) === build);
  if (!genuine) throw new Error(say("the site is being updated"));
  await write(build, path, file);
}

/** The paths that the reader has of other builds, which a new build must have too before it takes their place. */
async function carriedOver(build: string): Promise<string[]> {
  if (build === state.current) return [];
  const others = (await storedBuilds()).filter((other) => other !== build);
  return (await Promise.all(others.map(storedPaths))).flat();
}

function everyFile(list: List): string[] {
  return [...list.keys()].filter((path) => !isSmallModule(path));
}

/** The files of a reader who has not asked for the whole site: those that they had, and those of a game. */
async function someFiles(build: string, list: List, gamePages: string[] | undefined): Promise<string[]> {
  const had = await carriedOver(build);
  const named = new Set([...had, ...(gamePages ?? [])]);
  // Scripts and modules change their names with their content, so they go by what they are for.
  const needsTools = gamePages !== undefined || had.some(isWholeModule);
  const needsSmallModule = !needsTools && had.some(isSmallModule);
  return [...list.keys()].filter((path) => {
    if (isSmallModule(path)) return needsSmallModule;
    return named.has(path) || isForTheme(path) || (needsTools && isForTools(path));
  });
}

/** Does a job for each path, a few at a time. Once one has failed it starts no more, and waits for those under way. */
async function forEachAtOnce(paths: string[], job: (path: string) => Promise<void>): Promise<void> {
  const left = [...paths];
  const failures: unknown[] = [];
  const lane = async () => {
    while (failures.length === 0) {
      const path = left.pop();
      if (path === undefined) return;
      await job(path).catch((error) => failures.push(error));
    }
  };
  await Promise.all(Array.from({ length: downloadsAtOnce }, lane));
  if (failures.length > 0) throw failures[0];
}

/** Stores what the reader should have of a build, and then makes it the current one if it is still the host's. */
async function fill(build: string, gamePages: string[] | undefined): Promise<void> {
  const { keepAll } = state;
  const readerChangedMind = () => state.keepAll !== keepAll;
  const list = await fetchList(build);
  // A game on the current build does not wait for the rest of the site.
  const wholeSite = keepAll && !(gamePages && build === state.current);
  const paths = wholeSite ? everyFile(list) : await someFiles(build, list, gamePages);
  let done = 0;
  const storeOne = async (path: string) => {
    if (readerChangedMind()) return;
    await store(build, path, list.get(path) ?? []);
    done++;
    work.progress = done / paths.length;
  };
  // Pages come last, so that if the signal is lost, each one that was stored has its styles, scripts and data.
  const otherFiles = paths.filter((path) => !isPage(path));
  await forEachAtOnce(otherFiles, storeOne);
  await forEachAtOnce(paths.filter(isPage), storeOne);
  if (readerChangedMind() || build !== host.build) return;
  state.current = build;
  if (wholeSite) state.keptAll = true;
  await save();
  await tidy();
}

function explain(error: unknown): string {
  if (error instanceof DOMException && error.name === "QuotaExceededError") return say("this device has no room left");
  return error instanceof Error && error.name === "Error" ? error.message : say("the connection was lost");
}

/** Runs a job once those before it are over. A failure is noted in `work`, and not thrown. */
function inTurn(job: () => Promise<void>): Promise<void> {
  work.waiting++;
  queue = queue.then(async () => {
    work.progress = 0;
    work.trouble = "";
    try {
      await job();
    } catch (error) {
      work.trouble = explain(error);
    }
    work.waiting--;
  });
  return queue;
}

/** Brings what is stored up to the host's build, fetching only what has changed. Until that is done, the last build stands. */
export function update(): Promise<void> {
  return inTurn(async () => {
    const build = await published();
    if (!build) throw new Error(say("the site cannot be reached"));
    if (build !== state.current || state.keepAll !== state.keptAll) await fill(build, undefined);
  });
}

/** Stores the tools, and the pages that a game links to. */
export function keepGame(build: string, paths: string[]): Promise<void> {
  return inTurn(() => fill(build, paths));
}

/** Erases the builds that nothing needs any more. */
export async function tidy(): Promise<void> {
  const needed = [...(await buildsInUse()), host.build];
  // Without word from the host, a build that is still being stored looks like an old one.
  if (host.build === state.current) await eraseAllBut(needed);
}

export function removeAll(): Promise<void> {
  state.keepAll = false;
  state.keptAll = false;
  state.holds = {};
  return inTurn(async () => {
    await save();
    await eraseAllBut([]);
  });
}

async function eraseAllBut(needed: (string | undefined)[]): Promise<void> {
  for (const build of await storedBuilds()) {
    if (needed.includes(build)) continue;
    forgetList(build);
    await erase(build);
  }
}
