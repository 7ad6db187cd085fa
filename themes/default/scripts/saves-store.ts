// A tool's saves in the browser's storage, one key each, so that a damaged one harms no other.
import type { State } from "./protocol";
import { say } from "./say";
import { recall, remember, storageKey } from "./site";

/** The format of a stored save. docs/developers/formats.md specifies it. */
const version = 1;

export interface Save extends State {
  id: string;
  name: string;
  /** The player chose the name, so it no longer follows the game's title. */
  named: boolean;
  /** The game's title when it was last written, or "" if that is not known. */
  title: string;
  /** Counts the writes, so that two tabs can tell when both wrote at once. */
  serial: number;
  /** In milliseconds since 1970. */
  updated: number;
}

/** A stored save that cannot be opened. It is listed, and never written over. */
export interface Unreadable {
  id: string;
  problem: string;
}

export type Entry = Save | Unreadable;

export function readable(entry: Entry | undefined): entry is Save {
  return entry !== undefined && !("problem" in entry);
}

/** Where saves are kept, and where deleted ones are. The words are as long as each other, so a full storage can move one. */
type Shelf = "save" | "gone";

export class Store {
  constructor(private readonly tool: string) {}

  /** The id of the save under a storage key, if it is one of this tool's on this site. */
  idAt(key: string | null, shelf: Shelf = "save"): string | undefined {
    const prefix = storageKey(this.name(shelf, ""));
    return key?.startsWith(prefix) ? key.slice(prefix.length) : undefined;
  }

  read(id: string): Entry | undefined {
    return parse(id, recall(this.name("save", id)));
  }

  /** Every save, the latest first. */
  list(): Entry[] {
    return this.entries("save");
  }

  /** Every deleted save, the latest first. */
  deleted(): Entry[] {
    return this.entries("gone");
  }

  /** Reports whether the browser allowed it. */
  write({ id, ...save }: Save): boolean {
    return remember(this.name("save", id), JSON.stringify({ version, ...save }));
  }

  /** Deletes a save, which can be brought back until it is erased. Reports whether the browser allowed it. */
  remove(id: string): boolean {
    return this.move(id, "save", "gone");
  }

  /** Brings a deleted save back. Reports whether the browser allowed it. */
  restore(id: string): boolean {
    return this.move(id, "gone", "save");
  }

  /** Erases every deleted save for good. */
  eraseDeleted(): void {
    for (const { id } of this.deleted()) remember(this.name("gone", id), "");
  }

  private entries(shelf: Shelf): Entry[] {
    const updated = (entry: Entry) => (readable(entry) ? entry.updated : 0);
    return storageKeys()
      .flatMap((key) => this.idAt(key, shelf) ?? [])
      .flatMap((id) => parse(id, recall(this.name(shelf, id))) ?? [])
      .sort((a, b) => updated(b) - updated(a));
  }

  /** Copies before it removes, unless there is room for only one. */
  private move(id: string, from: Shelf, to: Shelf): boolean {
    const source = this.name(from, id);
    const text = recall(source);
    if (!text) return false;
    // A tab that slept through a deletion may have written the save again, so the id can be in use on both shelves.
    const target = this.name(to, recall(this.name(to, id)) ? newID() : id);
    const copied = remember(target, text);
    // Storage that takes no writes at all could not take the save back either.
    if (!copied && !remember(source, text)) return false;
    remember(source, "");
    if (copied || remember(target, text)) return true;
    remember(source, text);
    return false;
  }

  private name(shelf: Shelf, id: string): string {
    return `${shelf}:${this.tool}:${id}`;
  }
}

export function newID(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

export function parse(id: string, text: string | null): Entry | undefined {
  if (!text) return undefined;
  try {
    const { version: found, name, named, title = "", query, secrets, serial, updated } = JSON.parse(text);
    if (found > version) return { id, problem: say("A save from a newer version of this site. Reload the page to open it.") };
    const hasTexts = [name, title, query, secrets].every((part) => typeof part === "string");
    const hasNumbers = [serial, updated].every(Number.isFinite);
    if (found === version && hasTexts && hasNumbers) {
      return { id, name, named: named === true, title, query, secrets, serial, updated };
    }
  } catch {
    // Reported below, with every other kind of damage.
  }
  return { id, problem: say("A damaged save, which cannot be opened.") };
}

function storageKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}
