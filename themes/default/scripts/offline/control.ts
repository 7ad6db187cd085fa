import { button, el, reason } from "../dom";
import { guardTaps } from "../widget/taps";
import { send, supported } from "./client";
import type { Errand, Status } from "./protocol";

/** How often the progress is asked for, in milliseconds. */
const reportEvery = 200;

/** The "Keep offline" button, with the size, the progress and a way to undo it. */
export class KeepControl {
  private readonly keep = button("Keep offline", () => this.start());
  private readonly remove = button("Remove offline copy", () => this.offerRemoval());
  private readonly cancel = button("Keep it", () => this.setConfirming(false));
  private readonly confirm = button("Yes, remove it", () => this.removeNow());
  private readonly buttons = [this.keep, this.remove, this.cancel, this.confirm];
  private readonly bar = el("progress", { "aria-label": "Stored so far" });
  private readonly note = el("span", { role: "status" });
  private status: Status = { kept: "no", bytes: 0, progress: undefined, trouble: "", outdated: false, reachable: true };
  private confirming = false;
  private timer = 0;

  constructor(element: HTMLElement) {
    // Each button gives its place to another, which a double tap must not press.
    for (const each of this.buttons) each.dataset.once = "";
    guardTaps();
    this.draw();
    element.replaceChildren(...this.buttons, this.bar, this.note);
  }

  show(status: Status): void {
    this.status = { ...status, bytes: status.bytes || this.status.bytes };
    if (status.kept === "no") this.confirming = false;
    this.draw();
    clearTimeout(this.timer);
    if (this.storing) this.timer = window.setTimeout(() => this.ask({ do: "report" }), reportEvery);
  }

  private get storing(): boolean {
    return this.status.kept === "partly" && this.status.progress !== undefined;
  }

  private async start(): Promise<void> {
    if (!supported) {
      this.note.textContent = "This browser cannot keep the site. It needs HTTPS, and a window that is not private.";
      return;
    }
    // Asks the browser not to clear it away when space runs low.
    void navigator.storage?.persist?.();
    await this.ask({ do: "keep all" });
  }

  private async offerRemoval(): Promise<void> {
    this.setConfirming(true);
    // The report tells whether there is a signal.
    await this.ask({ do: "report" });
  }

  private async removeNow(): Promise<void> {
    this.setConfirming(false);
    await this.ask({ do: "remove" });
  }

  private setConfirming(confirming: boolean): void {
    this.confirming = confirming;
    this.draw();
  }

  private async ask(errand: Errand): Promise<void> {
    try {
      this.show(await send(errand));
    } catch (error) {
      this.note.textContent = `The site cannot be kept: ${reason(error)}.`;
    }
  }

  private draw(): void {
    const { kept, progress } = this.status;
    const focused = this.buttons.find((each) => each === document.activeElement);
    this.keep.hidden = this.confirming || this.storing || kept === "yes";
    this.remove.hidden = this.confirming || kept === "no";
    setText(this.remove, this.storing ? "Stop" : "Remove offline copy");
    this.cancel.hidden = !this.confirming;
    this.confirm.hidden = !this.confirming;
    if (focused?.hidden) this.buttons.find((each) => !each.hidden)?.focus({ preventScroll: true });
    this.bar.hidden = this.confirming || !this.storing;
    this.bar.value = progress ?? 0;
    setText(this.note, this.confirming ? this.question() : this.description());
  }

  private question(): string {
    if (!navigator.onLine || this.status.reachable === false) {
      return "You have no signal. Remove the offline copy, and you cannot read this site until you have one.";
    }
    return "Remove the offline copy? Storing it again needs a signal. Saved games stay.";
  }

  private description(): string {
    const { kept, bytes, trouble } = this.status;
    if (this.storing) return `Storing ${bytes ? megabytes(bytes) : "the site"}…`;
    if (kept === "yes") return "Ready offline: every page, the search and the tools are stored.";
    if (kept === "partly") return `Only part is stored${trouble && `: ${trouble}`}. Press “Keep offline” to go on.`;
    return bytes ? `${megabytes(bytes)} for every page, the search and the tools.` : "";
  }
}

function megabytes(bytes: number): string {
  const size = Math.max(0.1, bytes / 1e6);
  return `${size.toFixed(size < 10 ? 1 : 0)} MB`;
}

/** A screen reader reads a status out again whenever it is set, even to the same words. */
function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}
