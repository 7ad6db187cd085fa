// Draws the sheet that a reader puts together, with the controls that change it.
import { copy } from "../clipboard";
import { button, el, toast } from "../dom";
import { say } from "../say";
import { base, root } from "../site";
import { type Entry, type Fetched, fetchEntry } from "./entries";
import { address, mostEntries, save, saved } from "./selection";
import { change, leaveForOwn, type Shown, showInAddressBar, shown } from "./shown";

let builder: Builder | undefined;

/** Draws the sheet as it stands now. */
export function refresh(home: HTMLElement): Promise<void> {
  builder ??= new Builder(home);
  return builder.refresh();
}

class Builder {
  private readonly fetched = new Map<string, Fetched>();
  /** What was last drawn, so that the page is left alone if that has not changed. */
  private drawn = "";

  constructor(private readonly home: HTMLElement) {}

  async refresh(): Promise<void> {
    // The selection may change again while entries are on their way.
    for (let lacking = this.lacking(); lacking.length > 0; lacking = this.lacking()) {
      this.showLoading(true);
      const parcels = Number(this.home.dataset.parcels);
      await Promise.all(lacking.map(async (key) => this.fetched.set(key, await fetchEntry(key, parcels))));
    }
    const todays = (key: string) => this.entry(key)?.key ?? key;
    if (shown().keys.some((key) => todays(key) !== key)) {
      change((keys) => keys.map(todays));
      return this.refresh();
    }
    const sheet = shown();
    showInAddressBar(sheet);
    if (JSON.stringify(sheet) !== this.drawn) this.draw(sheet);
    this.drawn = JSON.stringify(sheet);
    this.showLoading(false);
  }

  private lacking(): string[] {
    const wanted = shown().keys.slice(0, mostEntries);
    return wanted.filter((key) => !this.fetched.has(key));
  }

  private entry(key: string): Entry | undefined {
    const found = this.fetched.get(key);
    return typeof found === "object" ? found : undefined;
  }

  private showLoading(loading: boolean): void {
    this.home.toggleAttribute("data-loading", loading);
    if (loading) this.home.setAttribute("aria-busy", "true");
    else this.home.removeAttribute("aria-busy");
  }

  private draw({ keys, mine }: Shown): void {
    const entries = keys.slice(0, mostEntries).flatMap((key) => this.entry(key) ?? []);
    for (const [at, entry] of entries.entries()) this.addControls(entry, entries[at - 1], entries[at + 1]);
    const title = el("h1", { tabindex: "-1" }, say("My sheet"));
    const head = el("header", { class: "sheet-head" }, title, this.controls(entries, mine));
    this.home.replaceChildren(head, ...this.notices({ keys, mine }), ...laidOut(entries));
    this.home.hidden = keys.length === 0;
    document.querySelector("#sheet-list h1")?.setAttribute("aria-level", this.home.hidden ? "1" : "2");
  }

  /** Makes a change, and puts the focus back on the control that was pressed if it is still there. */
  private async edit(how: (keys: string[]) => string[], pressed = ""): Promise<void> {
    change(how);
    await this.refresh();
    const controls = [...this.home.querySelectorAll<HTMLElement>("[data-control]:enabled")];
    (controls.find(({ dataset }) => dataset.control === pressed) ?? this.home.querySelector("h1"))?.focus();
  }

  private controls(entries: Entry[], mine: boolean): HTMLElement {
    const keys = entries.map(({ key }) => key);
    return el(
      "p",
      { class: "controls" },
      el("button", { type: "button", class: "primary", "data-print": "" }, say("Print")),
      button(say("Copy link"), () => void copy((base || root) + address(keys))),
      mine ? button(say("Clear"), () => this.clear()) : button(say("Add all to my sheet"), () => this.keep(keys)),
    );
  }

  private clear(): void {
    leaveForOwn();
    void this.edit(() => []);
    toast(say("Cleared. Go back to see it again."));
  }

  private keep(keys: string[]): void {
    const joined = [...new Set([...saved(), ...keys])];
    if (joined.length > mostEntries) {
      toast(say("Your sheet is full: it takes {most} entries.", { most: mostEntries }));
    } else if (save(joined)) {
      leaveForOwn();
      void this.edit((own) => own);
    } else {
      toast(say("This browser keeps nothing for this site, so keep the link."));
    }
  }

  /** What is missing is said on the paper too. */
  private notices({ keys, mine }: Shown): HTMLElement[] {
    const those = (why: Fetched) => keys.filter((key) => this.fetched.get(key) === why);
    const quote = (some: string[]) => some.map((key) => say("“{text}”", { text: key.slice(0, 60) })).join(", ");
    const notice = (...parts: (string | Node)[]) => el("p", { class: "notice", role: "status" }, ...parts);
    const [unknown, unreachable] = [those("unknown"), those("unreachable")];
    const notices = [];
    if (unknown.length > 0) {
      const label = mine ? say("Remove") : say("Remove from the link");
      const drop = button(label, () => void this.edit((all) => all.filter((key) => !unknown.includes(key))));
      notices.push(notice(say("This site has no {ids}, so that is left out.", { ids: quote(unknown) }), " ", drop));
    }
    if (unreachable.length > 0) {
      const retry = button(say("Try again"), () => location.reload());
      notices.push(notice(say("{ids} could not be loaded. Check your connection.", { ids: quote(unreachable) }), " ", retry));
    }
    if (keys.length > mostEntries) {
      const count = keys.length - mostEntries;
      notices.push(notice(say("A sheet takes {most} entries, so {count} are left out.", { most: mostEntries, count })));
    }
    return notices;
  }

  private addControls({ key, title, element }: Entry, before: Entry | undefined, after: Entry | undefined): void {
    const control = (label: string, how: (keys: string[]) => string[]) => {
      const made = button(label, () => void this.edit(how, `${label} ${key}`));
      made.dataset.control = `${label} ${key}`;
      made.setAttribute("aria-label", `${label}: ${title}`);
      made.className = "quiet";
      return made;
    };
    const move = (label: string, other: Entry | undefined) => {
      const made = control(label, (keys) => swapped(keys, key, other?.key ?? key));
      made.disabled = other === undefined;
      return made;
    };
    const remove = control(say("Remove"), (keys) => keys.filter((each) => each !== key));
    element.querySelector(":scope > .controls")?.remove();
    element.append(el("p", { class: "controls" }, move(say("Move up"), before), move(say("Move down"), after), remove));
  }
}

/** Another tab may have removed either key, which must not bring it back. */
function swapped(keys: string[], one: string, other: string): string[] {
  if (!keys.includes(one) || !keys.includes(other)) return keys;
  const partners = new Map([
    [one, other],
    [other, one],
  ]);
  return keys.map((key) => partners.get(key) ?? key);
}

/** Sets each run of entries in columns with its credits under it. One that is a whole sheet stands between the runs. */
function laidOut(entries: Entry[]): HTMLElement[] {
  const blocks: HTMLElement[] = [];
  let run: Entry[] = [];
  const endRun = () => {
    if (run.length > 0)
      blocks.push(el("div", { class: "sheet columns-2" }, ...run.map(({ element }) => element), creditsOf(run)));
    run = [];
  };
  for (const entry of entries) {
    if (entry.whole) {
      endRun();
      blocks.push(entry.element);
    } else {
      run.push(entry);
    }
  }
  endRun();
  return blocks;
}

function creditsOf(entries: Entry[]): HTMLElement {
  const lines = new Map(entries.flatMap(({ credits }) => credits).map((line) => [line.textContent, line.cloneNode(true)]));
  return el("div", { class: "sheet-credits muted" }, ...[...lines.values()].flatMap((line) => [line, " "]));
}
