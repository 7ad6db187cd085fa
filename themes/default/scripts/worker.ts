// Runs the module off the page's thread. Its other half is cmd/widget/main.go.
import "go:runtime";
import type { Order, Report } from "./protocol";
import { say } from "./say";

const questions: string[] = [];
let questionCame = () => {};
let recordsCame = (_records: string) => {};

function report(message: Report): void {
  postMessage(message);
}

const loremaster = {
  language: MODULE_LANGUAGE,

  async next(): Promise<string | undefined> {
    if (questions.length === 0) {
      await new Promise<void>((resolve) => {
        questionCame = resolve;
      });
    }
    return questions.shift();
  },

  reply(reply: string): void {
    report({ reply });
  },

  /** If the page cannot fetch them, it ends this worker. */
  records(kind: string): Promise<string> {
    report({ need: kind });
    return new Promise((resolve) => {
      recordsCame = resolve;
    });
  },

  /** Seeds are read aloud and typed, so they have no look-alikes, and no vowels to spell words with. */
  newSeed(): string {
    const letters = "23456789bcdfghjkmnpqrstvwxz";
    return Array.from(crypto.getRandomValues(new Uint32Array(8)), (n) => letters[n % letters.length]).join("");
  },
};

async function compile(file: Blob): Promise<WebAssembly.Module> {
  // A host that sends the file with Content-Encoding has had the browser unpack it already.
  const [first] = new Uint8Array(await file.slice(0, 1).arrayBuffer());
  const wasm = first === 0 ? file.stream() : file.stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(wasm, { headers: { "Content-Type": "application/wasm" } }));
}

async function run(file: Blob): Promise<void> {
  const module = await compile(file).catch(() => {
    throw new Error(say("the rules module arrived damaged"));
  });
  Object.assign(globalThis, { loremaster });
  const go = new Go();
  // Each collection marks the whole book, which takes longer than an answer.
  go.env = { GOGC: "400" };
  await go.run(await WebAssembly.instantiate(module, go.importObject));
  throw new Error(say("it stopped, which is a fault in Loremaster"));
}

function stop(error: unknown): void {
  report({ stopped: error instanceof Error ? error.message : String(error) });
}

addEventListener("unhandledrejection", (event) => stop(event.reason));
addEventListener("message", ({ data }: MessageEvent<Order>) => {
  if ("records" in data) recordsCame(data.records);
  else if ("module" in data) run(data.module).catch(stop);
  else {
    questions.push(data.question);
    questionCame();
  }
});
