import { say } from "../say";
import { root } from "../site";
import type { Errand, Status } from "./protocol";

/** Under `loremaster serve` the site changes at every save, so nothing is stored unless the reader asks. */
export const previewing = document.querySelector('script[src^="/.loremaster/"]') !== null;

/** A browser offers service workers only on HTTPS and on the reader's own machine. */
export const supported = "serviceWorker" in navigator;

let registration: Promise<ServiceWorkerRegistration> | undefined;

/** `serviceWorker.ready` will not do: it may be that of another site, in a folder above this one. */
async function worker(): Promise<ServiceWorker> {
  registration ??= navigator.serviceWorker.register(`${root}service-worker.js`);
  const { active, waiting, installing } = await registration.catch((error) => {
    registration = undefined;
    throw error;
  });
  const newest = active ?? waiting ?? installing;
  if (!newest) throw new Error(say("the browser would not start it"));
  while (newest.state !== "activated" && newest.state !== "redundant") {
    await new Promise((resolve) => newest.addEventListener("statechange", resolve, { once: true }));
  }
  return newest;
}

/** Sends the service worker on an errand. */
export async function send(errand: Errand): Promise<Status> {
  const { port1, port2 } = new MessageChannel();
  (await worker()).postMessage(errand, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}
