// The service worker. It names no build, so a browser replaces it only when the theme changes.
// docs/developers/formats.md describes its updates.
import type { Errand, Status } from "../offline/protocol";
import { host } from "./builds";
import { keepGame, removeAll, update, work } from "./keep";
import { namedByContent, ofInnerSite } from "./paths";
import { getFile, keepCopy, latest, openPage } from "./respond";
import { hold, holdOn, pin, pinOf, release, restored, root, save, state } from "./state";
import { pathOf, read } from "./store";

declare const self: ServiceWorkerGlobalScope;

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

/** Whether a request is for a file of this site's build, and not for a stream or for a site in a folder of this one. */
function isOurs({ method, url, headers }: Request): boolean {
  const streamed = headers.has("Range") || headers.get("Accept") === "text/event-stream";
  return method === "GET" && url.startsWith(root) && !streamed && !ofInnerSite(pathOf(url));
}

self.addEventListener("fetch", (event) => {
  if (!isOurs(event.request)) return;
  const answer = event.request.mode === "navigate" ? openPage : getFile;
  // A browser that refuses storage still gets the site.
  event.respondWith(restored.then(() => answer(event)).catch(() => fetch(event.request)));
});

self.addEventListener("message", (event) => event.waitUntil(receive(event)));

async function receive(event: ExtendableMessageEvent): Promise<void> {
  await restored;
  const errand: Errand = event.data;
  const client = event.source instanceof Client ? event.source.id : "";
  // The page of a first visit was opened before there was a worker to tie it to a build.
  if (pinOf(client) === undefined) await pin(client, (await latest()) ?? "");
  const build = pinOf(client) ?? "";
  const running = perform(errand, build);
  // Storing takes long, and the page asks how it is going.
  if (errand.do !== "keep all") await running;
  event.ports[0]?.postMessage(status(build));
  await running;
}

async function perform(errand: Errand, build: string): Promise<void> {
  switch (errand.do) {
    case "report":
      if (work.waiting === 0) await latest();
      break;
    case "adopt":
      if (build) await Promise.allSettled(errand.urls.map((url) => adopt(build, url)));
      break;
    case "keep game":
      if (errand.hold && (errand.hold.renew || !holdOn(errand.hold.url))) await hold(errand.hold.url, build);
      if (build && errand.urls.length > 0) await keepGame(build, errand.urls.map(pathOf));
      break;
    case "release":
      await release(errand.url);
      break;
    case "keep all":
      state.keepAll = true;
      await Promise.all([update(), save()]);
      break;
    case "remove":
      await removeAll();
      break;
  }
}

/** The browser has just fetched the file, so at most it asks the host whether it has changed. */
async function adopt(build: string, url: string): Promise<void> {
  const path = pathOf(url);
  if (!isOurs(new Request(url)) || (await read(build, path))) return;
  const response = await fetch(url, { cache: namedByContent(path) ? "force-cache" : "no-cache" });
  if ((await latest()) === build) await keepCopy(build, path, response);
}

function howMuchIsKept(): Status["kept"] {
  if (state.keptAll) return "yes";
  return state.keepAll ? "partly" : "no";
}

function status(build: string): Status {
  return {
    kept: howMuchIsKept(),
    bytes: host.bytes,
    progress: work.waiting > 0 ? work.progress : undefined,
    trouble: work.trouble,
    outdated: Boolean(build && host.build && build !== host.build),
    reachable: host.reachable,
  };
}
