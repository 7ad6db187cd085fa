// Tells which saves hold the same game as a link or a file, and how far along each is.
// docs/developers/formats.md gives the rule.
import type { Save } from "./saves-store";
import { openLog, param, without } from "./widget/query";

/** A game as it arrives. Its title is known once the tool has answered. */
export interface Arrival {
  query: string;
  title?: string;
}

/** The nearest save of each relation to a game that has arrived. */
export interface Kin {
  /** It holds the same events. */
  same?: Save;
  /** It holds them all, and more. */
  newer?: Save;
  /** It holds only the first of them. */
  older?: Save;
  /** It began alike, and then went another way. */
  fork?: Save;
}

/** Finds a game among saves that are listed latest first. */
export function findKin(arrival: Arrival, saves: Save[]): Kin {
  const events = eventsOf(arrival.query);
  const kin: Kin = {};
  let longestOlder = 0;
  for (const save of saves) {
    const saved = eventsOf(save.query);
    const shared = countShared(events, saved);
    const unstarted = events.length === 0 || saved.length === 0;
    if (unstarted ? !sameSetUp(arrival, save) : shared === 0 || toldApart(arrival, save, events[0] ?? "")) continue;
    if (shared === events.length) {
      kin[shared === saved.length ? "same" : "newer"] ??= save;
    } else if (shared < saved.length) {
      kin.fork ??= save;
    } else if (shared > longestOlder || !kin.older) {
      kin.older = save;
      longestOlder = shared;
    }
  }
  return kin;
}

/** The save that says most about a game, if any holds it. */
export function nearest(kin: Kin): Save | undefined {
  return kin.same ?? kin.newer ?? kin.older ?? kin.fork;
}

/**
 * A QR code of a long game holds only the events after some point: see rules/eventlog/parts.go.
 * This returns its query with the earlier events put back from a save, or as it is if no save has them.
 */
export function joinedToSave(query: string, saves: Save[]): string {
  const after = param(query, "after");
  if (!after) return query;
  const count = Number.parseInt(after, 10);
  for (const save of saves) {
    const earlier = eventsOf(save.query).slice(0, count).join("");
    if (`${count}-${fingerprint(earlier)}` !== after || differ(param(query, "seed"), param(save.query, "seed"))) continue;
    return `${without(query, ["after", "log"])}&log=${encodeURIComponent(earlier + param(query, "log"))}`;
  }
  return query;
}

/** The 32-bit FNV-1a hash of a text's code points. */
function fingerprint(text: string): string {
  let hash = 2166136261;
  for (const letter of text) hash = Math.imul(hash ^ (letter.codePointAt(0) ?? 0), 16777619);
  return (hash >>> 0).toString(16);
}

/** The whole events of a query's log, as they are written. */
function eventsOf(query: string): string[] {
  const events = openLog(query).match(/[A-Y](?:~[^~]*~?|[^A-Z~])*/g) ?? [];
  const cutOff = !param(query, "log").endsWith("Z");
  return cutOff ? events.slice(0, -1) : events;
}

function countShared(first: string[], second: string[]): number {
  const parting = first.findIndex((event, index) => event !== second[index]);
  return parting < 0 ? first.length : parting;
}

/** Before its first event, a game is known by its title, with its seed or its label. A printed sheet's link has only a label. */
function sameSetUp(arrival: Arrival, save: Save): boolean {
  const shares = (name: string) => param(arrival.query, name) !== "" && param(arrival.query, name) === param(save.query, name);
  return (shares("seed") || shares("label")) && !differ(arrival.title, save.title);
}

/** Whether two games that open with the same event are different games all the same. */
function toldApart(arrival: Arrival, save: Save, opening: string): boolean {
  if (differ(param(arrival.query, "seed"), param(save.query, "seed"))) return true;
  // An opening event with no values says nothing of who is playing, but the title does.
  return opening.length === 1 && differ(arrival.title, save.title);
}

/** What is not known of one game cannot differ from the other. */
function differ(first = "", second = ""): boolean {
  return first !== "" && second !== "" && first !== second;
}

/** A name that no other save has: this one, or else it with the next free number. */
export function freeName(wanted: string, saves: Save[]): string {
  const taken = new Set(saves.map(({ name }) => name));
  if (!taken.has(wanted)) return wanted;
  const stem = unnumbered(wanted);
  let number = 2;
  while (taken.has(`${stem} (${number})`)) number++;
  return `${stem} (${number})`;
}

function unnumbered(name: string): string {
  return name.replace(/ \(\d+\)$/, "");
}
