// Answers requests. A page is tied to one build as it opens, and gets every other file from that build.
import { conflict } from "../offline/protocol";
import { language, say } from "../say";
import { fetchList, published, storedList } from "./builds";
import { reuse, tidy, update } from "./keep";
import { isAsset, namedByContent } from "./paths";
import { holdOn, pin, pinOf, root, save, state } from "./state";
import { download, hasChecksum, pathOf, read, stamped, storedBuilds, urlOf, write } from "./store";

declare const self: ServiceWorkerGlobalScope;

/** How long a stored page waits for word of a newer one, in milliseconds. A weak signal must not hold up a game. */
const patience = 1500;

/** The host's build. The first that is seen becomes the current one. */
export async function latest(): Promise<string | undefined> {
  const build = await published();
  if (build && !state.current) {
    state.current = build;
    await save();
  }
  return build;
}

/** A stored file that is known to be this build's, so that the host need not be asked. */
async function trusted(build: string, path: string): Promise<Response | undefined> {
  const list = await storedList(build);
  if (!list) return isAsset(path) ? read(build, path) : undefined;
  const checksums = list.get(path);
  return checksums && reuse(build, path, checksums).catch(() => undefined);
}

/** Whether a build is known to have no such file. */
async function lacks(build: string, path: string): Promise<boolean> {
  const list = await storedList(build);
  return list !== undefined && !list.has(path) && !list.has(`${path}/`);
}

/** Stores a file that the host has sent, unless the build is known not to have it. */
export async function keepCopy(build: string, path: string, response: Response): Promise<void> {
  if (response.status !== 200 || response.redirected || (await lacks(build, path))) return;
  await stamped(response)
    .then((file) => write(build, path, file))
    .catch(() => {});
}

/** A page, and the build that it is of: "" if that is not known. */
interface Choice {
  build: string;
  page: Response;
}

export async function openPage(event: FetchEvent): Promise<Response> {
  const hostsBuild = latest();
  const { build, page } = (await heldPage(event.request)) ?? (await choosePage(event, hostsBuild));
  await pin(event.resultingClientId, build);
  event.waitUntil(hostsBuild.then(catchUp));
  return page;
}

function catchUp(hostsBuild: string | undefined): Promise<void> {
  const behind = hostsBuild !== state.current || state.keepAll !== state.keptAll;
  return hostsBuild && behind ? update() : tidy();
}

/** A game in progress, and the rules that it links to, are read as the game has them. */
async function heldPage({ url, referrer }: Request): Promise<Choice | undefined> {
  const path = pathOf(url);
  const build = holdOn(url) ?? (referrer && path.startsWith("r/") ? holdOn(referrer) : undefined);
  if (!build) return undefined;
  const page = await read(build, path);
  return page && { build, page };
}

async function choosePage(event: FetchEvent, hostsBuild: Promise<string | undefined>): Promise<Choice> {
  const { url } = event.request;
  const path = pathOf(url);
  const fromHost = () => download(url, { cache: "no-cache", redirect: "manual" }).catch(() => undefined);
  // A page that may not be stored is asked for at once, without waiting to learn the host's build.
  const early = (await trusted(state.current, path)) ? undefined : fromHost();
  const stored = await lastStored(path);
  const build = await (stored ? inTime(hostsBuild) : hostsBuild);
  if (build === undefined && stored) {
    // A host that is slow to name its build, as `serve` is, may have sent the page already.
    const sent = await ifSettled(early);
    if (!sent?.ok) return stored;
  }
  if (build) {
    if (build !== state.current) await fetchList(build).catch(() => {});
    const page = await trusted(build, path);
    if (page) return { build, page };
  }

  const page = await (early ?? fromHost());
  if (stored && (!page || page.status >= 500)) return stored;
  if (!page) return { build: state.current, page: await notStored(url) };
  if (build) event.waitUntil(keepCopy(build, path, page.clone()));
  return { build: build ?? "", page };
}

/** A promise's value if it has one already, and otherwise undefined. */
function ifSettled<T>(promise: Promise<T> | undefined): Promise<T | undefined> {
  return Promise.race([promise, undefined]);
}

function inTime<T>(promise: Promise<T>): Promise<T | undefined> {
  return Promise.race([promise, new Promise<undefined>((resolve) => setTimeout(resolve, patience))]);
}

async function lastStored(path: string): Promise<Choice | undefined> {
  for (const build of [state.current, ...(await storedBuilds())]) {
    const page = await read(build, path);
    if (page) return { build, page };
  }
  return undefined;
}

function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}

async function notStored(url: string): Promise<Response> {
  const folder = `${pathOf(url)}/`;
  if (await lastStored(folder)) return Response.redirect(urlOf(folder) + new URL(url).search);
  const advice = say("Next time you have a signal, press “Keep offline” at the foot of any page to store them all.");
  const absent = await lacks(state.current, pathOf(url));
  const [title, why] = absent
    ? [say("Page not found"), say("There is no connection, and the stored copy of this site has no page at this address.")]
    : [say("No connection"), `${say("This page is not stored on this device.")} ${advice}`];
  const page = `<!doctype html><html lang="${language}"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(title)}</title><link rel="icon" href="${root}loremaster/icon.svg">
<link rel="stylesheet" href="${root}loremaster/main.css"><main class="bare"><h1>${escaped(title)}</h1><p>${escaped(why)}</p>
<p><a class="button primary" href="">${escaped(say("Try again"))}</a>
<a class="button" href="${root}">${escaped(say("Home"))}</a></p></main></html>`;
  return new Response(page, { status: absent ? 404 : 503, headers: { "Content-Type": "text/html; charset=utf-8" } });
}

export async function getFile(event: FetchEvent): Promise<Response> {
  const { request } = event;
  const path = pathOf(request.url);
  const build = pinOf(event.clientId);
  if (!build) return fetch(request);
  const known = await trusted(build, path);
  if (known) return known;

  const [response, now] = await Promise.all([fetch(request, { cache: "no-cache" }).catch(() => undefined), published()]);
  if (!response && (await lacks(build, path))) return new Response(null, { status: 404 });
  if (!response) return (await read(build, path)) ?? Response.error();
  if (now === build) event.waitUntil(keepCopy(build, path, response.clone()));
  else if (now && isAsset(path) && !(await unchanged(build, path, response))) return withhold(event.clientId);
  return response;
}

async function withhold(client: string): Promise<Response> {
  (await self.clients.get(client))?.postMessage("outdated");
  return new Response(null, { status: conflict });
}

/** Whether a file from a newer build is the same as this build's. */
async function unchanged(build: string, path: string, response: Response): Promise<boolean> {
  if (!response.ok) return false;
  if (namedByContent(path)) return true;
  const checksums = (await storedList(build))?.get(path);
  return checksums !== undefined && hasChecksum(await stamped(response.clone()), checksums);
}
