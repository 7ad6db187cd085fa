// A browser and a host, as far as the service worker sees them. Each Browser runs the worker's real bundle.
import { createHash } from "node:crypto";
import { fileURLToPath } from "node:url";
import { gunzipSync, gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import type { Errand, Status } from "../../../themes/default/scripts/offline/protocol";

export const root = "https://example.org/club/";

const entry = fileURLToPath(new URL("../../../themes/default/scripts/service/worker.ts", import.meta.url));
const bundle = buildSync({ entryPoints: [entry], bundle: true, write: false, format: "iife" }).outputFiles[0]?.text ?? "";

/** zlib's own CRC-32, which ends a gzip file, so that the worker's is checked against another. */
function crc32(content: Uint8Array): number {
  const packed = gzipSync(content);
  return packed.readUInt32LE(packed.length - 8);
}

/** A static host. */
export class Host {
  requests: string[] = [];
  reachable = true;
  /** Changes what is sent for a path. */
  quirk: (path: string, response: Response) => Response | Promise<Response> = (_path, response) => response;
  private files = new Map<string, Uint8Array>();

  /** Publishes a build as generator/offline does. A page's path is its folder. */
  publish(texts: Record<string, string>): void {
    this.files = new Map();
    const files: Record<string, number> = {};
    const unpacked: Record<string, number> = {};
    for (const [path, text] of Object.entries(texts)) {
      const content = path.endsWith(".gz") ? gzipSync(text) : Buffer.from(text);
      this.files.set(path, content);
      files[path] = crc32(content);
      if (path.endsWith(".gz")) unpacked[path] = crc32(gunzipSync(content));
    }
    const summary = { build: createHash("sha256").update(JSON.stringify(files)).digest("hex").slice(0, 16), bytes: 1000 };
    this.files.set("loremaster/build.json", Buffer.from(JSON.stringify(summary)));
    this.files.set("loremaster/files.json", Buffer.from(JSON.stringify({ ...summary, files, unpacked })));
  }

  /** The site's own files that were asked for since the last call. */
  takeRequests(): string[] {
    return this.requests.splice(0).filter((path) => !/(build|files)\.json$/.test(path));
  }

  fetch = async (request: Request | string): Promise<Response> => {
    if (!this.reachable) throw new TypeError("Failed to fetch");
    const path = new URL(typeof request === "string" ? request : request.url).pathname.slice(new URL(root).pathname.length);
    this.requests.push(path);
    const content = this.files.get(path.replace(/index\.html$/, ""));
    return this.quirk(path, content ? new Response(new Uint8Array(content)) : new Response("Not found", { status: 404 }));
  };
}

/** Cache Storage. It keeps bytes, since a Response can be read only once. */
class Caches {
  full = false;
  private readonly caches = new Map<string, Map<string, { content: ArrayBuffer; headers: Headers }>>();

  async open(name: string) {
    const cache = this.caches.get(name) ?? new Map();
    this.caches.set(name, cache);
    return {
      keys: async () => [...cache.keys()].map((url) => ({ url })),
      put: async (url: string, response: Response) => {
        if (this.full) throw new DOMException("The disk is full", "QuotaExceededError");
        cache.set(url, { content: await response.arrayBuffer(), headers: response.headers });
      },
    };
  }

  async match(url: string, { cacheName }: { cacheName: string }): Promise<Response | undefined> {
    const file = this.caches.get(cacheName)?.get(url);
    return file && new Response(file.content, { headers: file.headers });
  }

  async keys(): Promise<string[]> {
    return [...this.caches.keys()];
  }

  async delete(name: string): Promise<boolean> {
    return this.caches.delete(name);
  }
}

/** An open page. */
export class Page {
  readonly messages: unknown[] = [];
  status = 0;
  text = "";

  constructor(readonly id: string) {}

  postMessage(message: unknown): void {
    this.messages.push(message);
  }
}

export class Browser {
  readonly caches = new Caches();
  now = 0;
  private listeners = new Map<string, (event: object) => void>();
  private pages: Page[] = [];
  private opened = 0;

  constructor(private readonly host: Host) {
    this.restartWorker();
  }

  /** Starts the worker afresh, as a browser does whenever it has been idle. */
  restartWorker(): void {
    this.listeners = new Map();
    const self = {
      registration: { scope: root },
      addEventListener: (type: string, listener: (event: object) => void) => this.listeners.set(type, listener),
      clients: { matchAll: async () => this.pages, get: async (id: string) => this.pages.find((page) => page.id === id) },
    };
    const globals = { self, caches: this.caches, fetch: this.host.fetch, Client: Page, Date: { now: () => this.now } };
    new Function(...Object.keys(globals), bundle)(...Object.values(globals));
  }

  closePages(): void {
    this.pages = [];
  }

  async buildsStored(): Promise<number> {
    return (await this.caches.keys()).filter((name) => name.includes(" build ")).length;
  }

  /** Opens a page, and waits for all the work that this starts. */
  async open(path: string, from = ""): Promise<Page> {
    this.opened++;
    const page = new Page(`page ${this.opened}`);
    this.pages.push(page);
    const request = { method: "GET", url: root + path, headers: new Headers(), mode: "navigate", referrer: from && root + from };
    const response = await this.dispatch("fetch", { request, resultingClientId: page.id });
    page.status = response?.status ?? 0;
    page.text = (await response?.text()) ?? "";
    return page;
  }

  /** Fetches a file for a page. It gives undefined if the worker leaves the request to the browser. */
  load(page: Page, path: string, options: RequestInit = {}): Promise<Response | undefined> {
    return this.dispatch("fetch", { request: new Request(new URL(path, root), options), clientId: page.id });
  }

  /** Sends the worker on an errand, and returns its status once that is over. */
  async send(page: Page, errand: Errand): Promise<Status> {
    const replies: Status[] = [];
    const ports = [{ postMessage: (status: Status) => replies.push(status) }];
    await this.dispatch("message", { data: errand, source: page, ports });
    await this.dispatch("message", { data: { do: "report" }, source: page, ports });
    const [, status] = replies;
    if (!status) throw new Error("the worker did not answer");
    return status;
  }

  private async dispatch(type: string, event: object): Promise<Response | undefined> {
    const work: Promise<unknown>[] = [];
    let answer: Promise<Response> | undefined;
    this.listeners.get(type)?.({
      ...event,
      waitUntil: (promise: Promise<unknown>) => work.push(promise),
      respondWith: (promise: Promise<Response>) => {
        answer = promise;
      },
    });
    const response = await answer;
    // The list may grow meanwhile.
    for (const promise of work) await promise;
    return response;
  }
}
