// Keeps a Saved tool's game on this device after every action. The file format is Go's: rules/tool/save.go.
import { download, share } from "./clipboard";
import { button, reason } from "./dom";
import { ask } from "./engine";
import type { Answer, State } from "./protocol";
import { Bar, onceButton, type Requests, whenSaved } from "./saves-bar";
import { findKin, freeName, joinedToSave, type Kin, nearest } from "./saves-kin";
import { askToLast } from "./saves-lasting";
import { type Entry, newID, parse, readable, type Save, Store } from "./saves-store";
import { say } from "./say";
import { readFile } from "./widget/fields";
import { only, param, without } from "./widget/query";
import { type Keeper, refusalText, type Widget } from "./widget/widget";

/** Returns the keeper of a Saved tool's page. */
export function keeper(widget: Widget): Keeper {
  return new Saves(widget);
}

const blank: State = { query: "", secrets: "" };

type Naming = Pick<Save, "name" | "named">;

/** A game from outside this device's saves. A file suggests a name for it, and may bring secrets of its own. */
type Visitor = { from: "link" } | { from: "file"; name: string; secrets: string };

function called(visitor: Visitor): string {
  return visitor.from === "link" ? say("This link") : say("This file");
}

class Saves implements Keeper, Requests {
  private readonly store: Store;
  private readonly bar: Bar;
  /** The save that this tab writes to, as it last saw it. Without one, the next change starts a new save. */
  private current: Save | undefined;
  /** The save that is being opened. It becomes current once its answer is on show. */
  private opened: Save | undefined;
  /** The link or file that is being opened. It is compared with the saves once its answer is on show. */
  private visitor: Visitor | undefined;
  /** The save that the game on show has parted from, and is named after if it is kept. */
  private parent: Save | undefined;
  private shown = blank;
  private title = "";
  private link = "";
  /** The browser refused the last write. */
  private unsaved = false;
  /** A link has the current save's events, with settings that the save does not have. */
  private otherSettings = false;

  constructor(private readonly widget: Widget) {
    this.store = new Store(widget.tool);
    this.bar = new Bar(this.store, this);
    widget.form.before(this.bar.element);
    addEventListener("storage", (event) => this.follow(event));
    this.show();
  }

  opening(linked: State): State {
    const saves = this.saves();
    // A reload returns to its own save, however far another tab has taken it.
    const reloaded = saves.find(({ id }) => id === history.state?.save);
    const query = withoutRev(linked.query);
    this.opened = query ? reloaded : (reloaded ?? saves[0]);
    if (this.opened || !query) return this.opened ?? linked;
    this.visitor = { from: "link" };
    const whole = joinedToSave(linked.query, saves);
    return { query: whole, secrets: this.secretsOf(withoutRev(whole)) };
  }

  keep(state: State, answer: Answer, arrived: boolean): string {
    const before = this.shown;
    const visitor = this.visitor;
    this.shown = { query: withoutRev(state.query), secrets: state.secrets };
    this.title = (answer.result as { title?: string } | null)?.title ?? "";
    this.link = answer.link;
    this.visitor = undefined;
    if (arrived) {
      // What could not be read whole is never written over.
      this.current = answer.damaged ? undefined : this.opened;
      this.opened = undefined;
      this.parent = undefined;
      this.unsaved = false;
      this.otherSettings = false;
      if (visitor) this.receive(visitor, answer.damaged ?? false);
    } else if (this.worthWriting(before)) {
      this.write();
    }
    this.show();
    return state.query;
  }

  /** Leaves the game on show for a save, or for a new game. */
  resume(save?: Save): void {
    if (!this.leave()) return;
    const latest = save && this.store.read(save.id);
    this.open(readable(latest) ? latest : save);
  }

  keepShown(): void {
    this.write();
    this.show();
  }

  rename(name: string): void {
    this.write({ name: name || this.defaultName(), named: name !== "" });
    this.show();
  }

  remove(entry: Entry): void {
    const isOpen = entry.id === this.current?.id;
    if (isOpen && !this.mayLeave()) return;
    if (!this.store.remove(entry.id)) this.bar.announce(say("Nothing was deleted: this browser's storage is blocked."));
    else if (isOpen) this.open(undefined);
    this.bar.refresh();
  }

  restore(entry: Entry): void {
    if (!this.store.restore(entry.id))
      this.bar.announce(say("It could not be brought back: this browser's storage is full or blocked."));
    else if (readable(entry) && !this.shown.query) this.open(entry);
    this.bar.refresh();
  }

  share(): void {
    void this.widget.idle().then(() => share(this.defaultName(), this.link || location.href));
  }

  exportFile(): void {
    const name = (this.current?.name ?? this.defaultName()).replace(/[^\p{L}\p{N} '()-]+/gu, " ").trim();
    this.widget.export("save").then(
      (text) => download(`${name || "save"}${this.suffix()}`, text),
      (error) => this.bar.announce(say("Nothing was exported. {reason}", { reason: reason(error) })),
    );
  }

  /** Tries the file out first, so that a refused one changes nothing. */
  async importFile(file: File): Promise<void> {
    try {
      const reply = await ask({ tool: this.widget.tool, query: "", set: [{ name: "save", value: await readFile(file) }] });
      if (!reply.answer) throw new Error(refusalText(reply));
      if (!this.leave()) return;
      const query = withoutRev(reply.query);
      const name = file.name.endsWith(this.suffix()) ? file.name.slice(0, -this.suffix().length) : file.name;
      this.open(undefined, { query, secrets: reply.secrets || this.secretsOf(query) });
      this.visitor = { from: "file", name, secrets: reply.secrets };
    } catch (error) {
      this.bar.announce(
        say("{file} was not imported, and nothing has changed. {reason}", { file: file.name, reason: reason(error) }),
      );
    }
  }

  private saves(): Save[] {
    return this.store.list().filter(readable);
  }

  /** A game of one's own, sent back from another phone, still meets its secrets. */
  private secretsOf(query: string): string {
    const saves = this.saves();
    const exact = saves.find((save) => save.query === query);
    return (exact ?? nearest(findKin({ query }, saves)))?.secrets ?? "";
  }

  /** Joins the game that has arrived to its save, if it has one, and says how the two stand. */
  private receive(visitor: Visitor, damaged: boolean): void {
    // A file with other secrets is the other player's side of the game.
    const secrets = visitor.from === "file" ? visitor.secrets : "";
    const saves = this.saves().filter((save) => !secrets || secrets.startsWith(save.secrets));
    const kin = findKin({ query: this.shown.query, title: this.title }, saves);
    const exact = saves.find((save) => this.sameGame(save, this.shown));
    this.parent = nearest(kin);
    if (!damaged) this.join(visitor, exact ?? kin.same, kin);
    if (this.unsaved) return;
    if (kin.newer) {
      const text = say("A newer version of this game is on this device: {name}, saved {when}.", {
        name: kin.newer.name,
        when: whenSaved(kin.newer),
      });
      this.offer(text, say("Open the newer one"), kin.newer);
    } else if (kin.fork && kin.fork === this.parent && !damaged) {
      const outcome = this.current
        ? say("Both are kept: this one is {name}.", { name: this.current.name })
        : say("Keeping it makes a separate save.");
      const parted = say("{visitor} and your save {name} have gone different ways.", {
        visitor: called(visitor),
        name: kin.fork.name,
      });
      this.offer(`${parted} ${outcome}`, say("Open mine"), kin.fork);
    }
  }

  /** Makes the right save current. A newer game updates its save, and a file that has none gets one. */
  private join(visitor: Visitor, same: Save | undefined, kin: Kin): void {
    if (same) {
      this.current = same;
      this.otherSettings = !this.sameGame(same, this.shown);
      const text = say("{visitor} has other settings than your save {name}.", { visitor: called(visitor), name: same.name });
      if (this.otherSettings) this.offer(text, say("Open mine"), same);
    } else if (kin.older && !kin.newer) {
      this.current = kin.older;
      this.write();
      const values = { visitor: called(visitor), name: this.current.name };
      if (!this.unsaved) this.bar.announce(say("{visitor} is newer than your save {name}, which is now up to date.", values));
    } else if (visitor.from === "file" && !kin.newer) {
      this.write({ name: visitor.name, named: visitor.name !== this.title });
    }
  }

  private offer(text: string, label: string, save: Save): void {
    const open = onceButton(label, () => this.resume(save));
    this.bar.announce(text, open);
  }

  /** Whether a change belongs in a save. A look around someone else's game does not, and a look never starts a copy. */
  private worthWriting(before: State): boolean {
    if (before.query === this.shown.query && before.secrets === this.shown.secrets) return false;
    if (this.sameGame(before, this.shown)) return this.current !== undefined && !this.otherSettings && !this.changedElsewhere();
    if (this.current) return true;
    const log = param(this.shown.query, "log");
    if (!log) return this.shown.query !== "";
    return log !== param(before.query, "log") || this.shown.secrets !== before.secrets;
  }

  /** Whether two states differ at most in what is on show. */
  private sameGame(first: State, second: State): boolean {
    const settled = ({ query }: State) => without(query, this.widget.viewOnly).split("&").sort().join("&");
    return first.secrets === second.secrets && settled(first) === settled(second);
  }

  private mayLeave(): boolean {
    return !this.unsaved || confirm(say("Your latest changes are not saved. Leave them without downloading the file?"));
  }

  /** Clears the way for another game, unless the player would rather stay. */
  private leave(): boolean {
    if (!this.mayLeave()) return false;
    this.unsaved = false;
    this.bar.announce();
    this.bar.close();
    return true;
  }

  private suffix(): string {
    return `.${this.widget.tool}.txt`;
  }

  private defaultName(): string {
    return this.title || (document.querySelector("h1")?.textContent ?? this.widget.tool);
  }

  private open(save: Save | undefined, state: State = save ?? blank): void {
    this.current = undefined;
    this.parent = undefined;
    this.opened = save;
    if (!state.query) {
      this.shown = blank;
      this.link = "";
      // A tool may have no answer to an empty form, and only an answer would replace the last game's address.
      history.replaceState(history.state, "", location.pathname);
    }
    this.widget.open({ query: state.query, secrets: state.secrets });
    if (!state.query) this.show();
  }

  /** Writes the game on show. If another tab has changed the save meanwhile, both are kept. */
  private write(naming?: Naming, clashed = this.changedElsewhere()): void {
    const old = this.current;
    const id = old && !clashed ? old.id : newID();
    const save: Save = {
      ...this.shown,
      ...this.nameFor(id, naming),
      id,
      title: this.title,
      serial: (old?.serial ?? 0) + 1,
      updated: Date.now(),
    };
    this.unsaved = !this.store.write(save);
    if (this.unsaved) {
      this.warnUnstored();
      return;
    }
    this.current = save;
    this.otherSettings = false;
    if (clashed)
      this.bar.announce(say("Another tab changed this save too. Both are kept: this one is now {name}.", { name: save.name }));
    else this.bar.announce(askToLast());
  }

  /** A save keeps its name until the player or the game's title changes it. A new name is never another save's. */
  private nameFor(id: string, chosen: Naming | undefined): Naming {
    const source = this.current ?? this.parent;
    const inherited = source && (source.named || source.title === this.title) ? source : undefined;
    const { name, named } = chosen ?? inherited ?? { name: this.defaultName(), named: false };
    if (id === source?.id && name === source.name) return { name, named };
    const others = this.saves().filter((save) => save.id !== id);
    return { name: freeName(name, others), named };
  }

  private changedElsewhere(): boolean {
    if (!this.current) return false;
    const stored = this.store.read(this.current.id);
    return stored !== undefined && !(readable(stored) && this.sameGame(stored, this.current));
  }

  private warnUnstored(): void {
    const remedy = button(say("Download the file"), () => this.exportFile());
    const advice = this.store.deleted().length > 0 ? ` ${say("Erasing the deleted saves makes room.")}` : "";
    this.bar.announce(
      say("Not saved: this browser's storage is full or blocked. Download the file to keep your changes.") + advice,
      remedy,
    );
  }

  /** Keeps up with another tab's changes to the save on show. */
  private follow(event: StorageEvent): void {
    const mine = this.current ?? this.opened;
    this.bar.refresh();
    if (!mine || (event.key !== null && this.store.idAt(event.key) !== mine.id)) return;
    const theirs = parse(mine.id, event.newValue);
    if (!readable(theirs)) {
      this.current = undefined;
      this.bar.announce(say("Another tab removed this save. Your next change saves it again."));
    } else if (this.sameGame(theirs, mine)) {
      this.current &&= theirs;
    } else if (this.current && (this.unsaved || this.wroteAtOnce(theirs, mine))) {
      this.write(undefined, true);
    } else {
      this.catchUp(theirs);
      return;
    }
    this.show();
  }

  /** Whether the other tab wrote without having seen this one's last write, and so lacks something of it. */
  private wroteAtOnce(theirs: Save, mine: Save): boolean {
    return theirs.serial <= mine.serial && findKin(mine, [theirs]).newer === undefined;
  }

  /** Takes the other tab's game, and keeps what this one has on show, so that a half-filled form stays. */
  private catchUp(theirs: Save): void {
    const { viewOnly } = this.widget;
    const parts = [without(theirs.query, viewOnly), only(this.shown.query, viewOnly)];
    this.open(theirs, { query: parts.filter(Boolean).join("&"), secrets: theirs.secrets });
    this.bar.announce(say("Another tab changed this save, and this one has caught up."));
  }

  private show(): void {
    const save = this.unsaved ? undefined : this.current;
    const started = param(this.shown.query, "log") !== "";
    let otherwise = started ? say("Not kept on this device yet") : say("Saves: open, import or export");
    if (this.unsaved) otherwise = say("Your latest changes are not saved");
    const keepable = started && (!save || this.otherSettings);
    this.bar.show({ save, otherwise, keepable, hasSecrets: this.shown.secrets !== "" });
    // Before the first answer, the note of a reloaded tab has yet to be read.
    if (this.shown === blank && !this.widget.result.hasChildNodes()) return;
    const id = this.otherSettings ? undefined : save?.id;
    if (history.state?.save !== id) history.replaceState({ ...history.state, save: id }, "");
  }
}

/** A save is meant to outlive the data that it began with, so it has no rev. */
function withoutRev(query: string): string {
  return without(query, ["rev"]);
}
