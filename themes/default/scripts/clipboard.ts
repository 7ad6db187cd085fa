import { el, toast } from "./dom";
import { say } from "./say";

/** Puts text on the clipboard and says so. Call it straight from a click: Safari allows it only then. */
export async function copy(text: string | Promise<string>, done = say("Copied")): Promise<void> {
  try {
    if (typeof text === "string") await navigator.clipboard.writeText(text);
    else await navigator.clipboard.write([new ClipboardItem({ "text/plain": text.then(asBlob) })]);
  } catch {
    if (!copyBySelecting(await text)) {
      prompt(say("The browser would not copy this. Copy it from here:"), await text);
      return;
    }
  }
  toast(done);
}

/** The longest link that fits in a post: eventlog.LongestShared. */
const longestShared = 2000;

/** Passes a link on: through the share sheet on a phone, and otherwise by the clipboard. */
export async function share(title: string, url: string): Promise<void> {
  if (url.length > longestShared) {
    await copy(url, say("Copied the link. Chats and forums may cut one this long, so an exported file is safer."));
    return;
  }
  if ("share" in navigator && matchMedia("(pointer: coarse)").matches) {
    try {
      await navigator.share({ title, url });
      return;
    } catch (error) {
      const cancelled = error instanceof DOMException && error.name === "AbortError";
      if (cancelled) return;
    }
  }
  await copy(url, say("Copied the link"));
}

function asBlob(text: string): Blob {
  return new Blob([text], { type: "text/plain" });
}

/** The only way on a site served over plain HTTP. */
function copyBySelecting(text: string): boolean {
  const focused = document.activeElement;
  const box = el("textarea", { class: "visually-hidden", readonly: "" }, text);
  (focused?.parentElement?.closest("body *") ?? document.body).append(box);
  box.select();
  const copied = document.execCommand("copy");
  box.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}

/** Saves text as a file. */
export function download(filename: string, text: string): void {
  const url = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  el("a", { href: url, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
