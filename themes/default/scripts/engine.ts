// Asks the rules core questions. A site's own scripts can import it as loremaster/engine.js.
import { reason } from "./dom";
import { conflict } from "./offline/protocol";
import type { Order, Question, Reply, Report } from "./protocol";
import { say } from "./say";
import { base, recall, remember, root } from "./site";
import { loadStyles } from "./styles";

/** One run of a module, from its download until something goes wrong. */
class Session {
  private readonly worker = new Worker(`${root}loremaster/worker.js`);
  private readonly waiting: { resolve(reply: Reply): void; reject(error: Error): void }[] = [];
  private readonly fetched = new Map<string, Promise<string>>();

  constructor(readonly module: string) {
    this.worker.addEventListener("error", (event) => this.send(explain(event)));
    this.worker.addEventListener("message", ({ data }: MessageEvent<Report>) => this.receive(data));
    this.send(downloadModule(module).then((file) => ({ module: file })));
  }

  /** Fetches a kind of record, once. */
  records(kind: string): Promise<string> {
    const records =
      this.fetched.get(kind) ??
      download(`data/${kind}.json`, say("the site's {kind} records", { kind })).then((file) => file.text());
    this.fetched.set(kind, records);
    records.catch(() => this.fetched.delete(kind));
    return records;
  }

  private send(order: Order | Promise<Order>): void {
    Promise.resolve(order)
      .then((ready) => this.worker.postMessage(ready))
      .catch((error) => this.end(reason(error)));
  }

  private receive(report: Report): void {
    if ("stopped" in report) this.end(report.stopped);
    else if ("need" in report) this.send(this.records(report.need).then((records) => ({ records })));
    else {
      const reply: Reply = JSON.parse(report.reply);
      if (reply.failure) this.end(reply.failure);
      else this.waiting.shift()?.resolve(reply);
    }
  }

  ask(question: Question): Promise<Reply> {
    this.send({ question: JSON.stringify({ ...question, root, base }) });
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  /** The next question starts afresh. */
  private end(why: string): void {
    if (sessions.get(this.module) === this) sessions.delete(this.module);
    this.worker.terminate();
    for (const { reject } of this.waiting.splice(0)) reject(new Error(why));
  }
}

/** The modules that are running, by file name. */
const sessions = new Map<string, Session>();

/** Whether the whole module is on this device already: kept by the service worker, or in the browser's cache. */
async function isWholeModuleStored(): Promise<boolean> {
  const url = `${root}loremaster/${MODULE_NAME}`;
  try {
    if (await globalThis.caches?.match(url, { ignoreVary: true })) return true;
    // Under a service worker, a request for the cached copy alone would be passed on to the host.
    if (navigator.serviceWorker?.controller || recall("module") !== MODULE_NAME) return false;
    const cached = await fetch(url, { cache: "only-if-cached", mode: "same-origin" });
    void cached.body?.cancel();
    return cached.ok;
  } catch {
    return false;
  }
}

let wholeModuleStored: Promise<boolean> | undefined;

/** A roll needs only the smaller module, but is not worth a download if the whole one is at hand. */
async function moduleFor(tool: string): Promise<string> {
  if (!SMALL_MODULE_TOOLS.split(" ").includes(tool) || sessions.has(MODULE_NAME)) return MODULE_NAME;
  wholeModuleStored ??= isWholeModuleStored();
  return (await wholeModuleStored) ? MODULE_NAME : SMALL_MODULE_NAME;
}

async function sessionFor(tool: string): Promise<Session> {
  const module = await moduleFor(tool);
  const session = sessions.get(module) ?? new Session(module);
  sessions.set(module, session);
  return session;
}

/** Starts to fetch the module that a tool needs, and its styles and these kinds of record beside it. */
export function warmUp(kinds: string[], tool = ""): void {
  void loadStyles(tool);
  void sessionFor(tool).then((session) => {
    for (const kind of kinds) void session.records(kind);
  });
}

/** Runs a tool. It throws if the tool could not run; a refusal is a reply. */
export async function ask(question: Question): Promise<Reply> {
  const styled = loadStyles(question.tool);
  const reply = await (await sessionFor(question.tool)).ask(question);
  await styled;
  return reply;
}

const emptyModule = new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0]);

/** Makes sure first that the module could run. */
async function downloadModule(name: string): Promise<Blob> {
  if (typeof WebAssembly !== "object" || typeof DecompressionStream !== "function") {
    throw new Error(say("this browser is too old for it, or has WebAssembly switched off"));
  }
  await WebAssembly.compile(emptyModule).catch(() => {
    throw new Error(say("this site's Content-Security-Policy forbids WebAssembly; its script-src needs 'wasm-unsafe-eval'"));
  });
  const file = await download(name, say("the rules module"), withProgress);
  if (name === MODULE_NAME) remember("module", name);
  return file;
}

/** A worker does not say why it failed to load, so this finds out. It always throws. */
async function explain(failure: ErrorEvent): Promise<never> {
  if (!failure.message) await download("worker.js", say("its script"));
  throw new Error(failure.message || say("its script would not start; this site's Content-Security-Policy may forbid workers"));
}

const downloadWatchers = new Set<(share: number) => void>();

/** Tells a listener how much of the module has come, from 0 to 1. The function that it returns stops that. */
export function watchDownload(listener: (share: number) => void): () => void {
  downloadWatchers.add(listener);
  return () => downloadWatchers.delete(listener);
}

/** Passes a response on, and tells the watchers as it goes. A host that does not give the size leaves them untold. */
function withProgress(response: Response): Response {
  const size = response.headers.has("Content-Encoding") ? 0 : Number(response.headers.get("Content-Length"));
  if (!size || !response.body) return response;
  let arrived = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, onward) {
      arrived += chunk.length;
      for (const tell of downloadWatchers) tell(arrived / size);
      onward.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter));
}

async function download(path: string, what: string, through = (response: Response) => response): Promise<Blob> {
  const response = await fetch(`${root}loremaster/${path}`).catch(() => undefined);
  if (response?.status === conflict)
    throw new Error(say("the site has been updated since this page was opened, so reload the page"));
  const file = response?.ok
    ? await through(response)
        .blob()
        .catch(() => undefined)
    : undefined;
  if (!file) throw new Error(say("{what} could not be downloaded", { what }));
  return file;
}
