// The sheet that a reader puts together: the one in the link if there is one, or else the one on the device.
import { copy } from "../clipboard";
import { button, el, toast } from "../dom";
import { say } from "../say";
import { base, reachable, root } from "../site";
import { type Lifted, lift } from "./lift";
import { address, mostEntries, readIDs, save, saved } from "./selection";

export async function build(home: HTMLElement): Promise<void> {
  const linked = new URLSearchParams(location.search).get("r");
  const ids = linked === null ? saved() : readIDs(linked);
  if (ids.length === 0) return;
  const shown = ids.slice(0, mostEntries);
  const lifted = await Promise.all(shown.map(lift));
  const builder = new Builder(home, new Map(shown.map((id, at) => [id, lifted[at] ?? "unknown"])));
  // Someone else's sheet must not take the place of the reader's own unasked.
  builder.mine = String(ids) === String(saved());
  builder.overflow = ids.length - shown.length;
  builder.draw();
}

class Builder {
  mine = false;
  overflow = 0;
  private ids: string[];

  constructor(
    private readonly home: HTMLElement,
    private readonly entries: Map<string, Lifted>,
  ) {
    this.ids = [...entries.keys()];
  }

  draw(): void {
    const list = document.getElementById("sheet-list");
    const found = this.ids.filter((id) => this.entries.get(id) instanceof HTMLElement);
    const head = el("header", { class: "sheet-head" }, el("h1", { tabindex: "-1" }, say("My sheet")), this.controls(found));
    const sheet = el("div", { class: "sheet columns-2" }, ...found.map((id) => this.entry(id, found)));
    this.home.replaceChildren(head, ...this.notices(), sheet);
    this.home.hidden = this.ids.length === 0;
    list?.querySelector("h1")?.setAttribute("aria-level", this.home.hidden ? "1" : "2");
    history.replaceState(null, "", reachable(root + address(this.ids)));
  }

  /** Takes a new order, and puts the focus back on the control that was pressed if it is still there. */
  private change(ids: string[], focus = ""): void {
    [this.ids, this.overflow] = [ids, 0];
    if (this.mine) save(ids);
    this.draw();
    const pressed = this.home.querySelector<HTMLElement>(`[data-control="${focus}"]:enabled`);
    (pressed ?? this.home.querySelector("h1"))?.focus();
  }

  private controls(found: string[]): HTMLElement {
    const keep = () => {
      this.mine = true;
      this.change(readIDs(`${saved()},${found}`).slice(0, mostEntries));
      location.reload();
    };
    return el(
      "p",
      { class: "controls" },
      el("button", { type: "button", class: "primary", "data-print": "" }, say("Print")),
      button(say("Copy link"), () => void copy((base || root) + address(found))),
      this.mine ? button(say("Clear"), () => this.clear()) : button(say("Add all to my sheet"), keep),
    );
  }

  /** The cleared sheet stays a step back in the history, as a link. */
  private clear(): void {
    history.pushState(null, "", location.href);
    addEventListener("popstate", () => location.reload(), { once: true });
    this.change([]);
    toast(say("Cleared. Go back to see it again."));
  }

  private notices(): HTMLElement[] {
    const those = (why: Lifted) => this.ids.filter((id) => this.entries.get(id) === why);
    const quote = (ids: string[]) => ids.map((id) => say("“{text}”", { text: id.slice(0, 60) })).join(", ");
    const notice = (...parts: (string | Node)[]) => el("p", { class: "notice no-print", role: "status" }, ...parts);
    const [unknown, unreachable] = [those("unknown"), those("unreachable")];
    const notices = [];
    if (unknown.length > 0) {
      const drop = button(say("Remove from the link"), () => this.change(this.ids.filter((id) => !unknown.includes(id))));
      const why = say("This site has no rule or table in force with the id {ids}, so that is left out.", { ids: quote(unknown) });
      notices.push(notice(`${why} `, drop));
    }
    if (unreachable.length > 0) {
      const retry = button(say("Try again"), () => location.reload());
      const why = say("{ids} could not be loaded. Check your connection.", { ids: quote(unreachable) });
      notices.push(notice(`${why} `, retry));
    }
    if (this.overflow > 0) {
      const why = say("A sheet takes {most} entries, so {count} are left out.", { most: mostEntries, count: this.overflow });
      notices.push(notice(why));
    }
    return notices;
  }

  private entry(id: string, found: string[]): HTMLElement {
    const entry = this.entries.get(id) as HTMLElement;
    const title = entry.querySelector("h2")?.textContent;
    const control = (label: string, neighbour: string | undefined, ids: () => string[]) => {
      const made = button(label, () => this.change(ids(), `${label} ${id}`));
      made.dataset.control = `${label} ${id}`;
      made.setAttribute("aria-label", `${label}: ${title}`);
      made.className = "quiet";
      made.disabled = neighbour === undefined;
      return made;
    };
    const move = (label: string, other: string | undefined) =>
      control(label, other, () => this.ids.map((each) => (each === id ? (other ?? id) : each === other ? id : each)));
    const at = found.indexOf(id);
    const remove = control(say("Remove"), id, () => this.ids.filter((each) => each !== id));
    entry.querySelector(":scope > .controls")?.remove();
    entry.append(
      el("p", { class: "controls" }, move(say("Move up"), found[at - 1]), move(say("Move down"), found[at + 1]), remove),
    );
    return entry;
  }
}
