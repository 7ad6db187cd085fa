// Settles the order of the best results, once their titles are known.

import type { Doc, Shelf } from "./shards";
import type { Language } from "./words";

export interface Found {
  doc: Doc;
  shelf: Shelf | undefined;
  merit: number;
}

/** So many of the first results are chosen for variety, from among so many. */
const [varied, candidates] = [3, 10];
/** The share of its merit that a result keeps after each one that is like it. */
const kept = { sameTitle: 0.6, bothParticular: 0.7, bothGeneral: 0.87 };

/** Takes results in the order of their merit. One whose name is just what was typed comes first. */
export function arrange(language: Language, found: Found[], typed: string): Doc[] {
  // Terms ignore endings and order, so only the text tells "Scan" from "Scanning".
  const folded = language.fold(typed);
  const isNamed = ({ doc, shelf }: Found) =>
    !shelf?.minor && [doc.title, ...doc.nicknames].some((name) => language.fold(name) === folded);
  const leading = found.filter(isNamed);
  const rest = found.filter((each) => !leading.includes(each));
  while (leading.length < varied && rest.length > 0) {
    const merits = rest.slice(0, candidates - leading.length).map((each) => meritAfter(leading, each));
    leading.push(...rest.splice(merits.indexOf(Math.max(...merits)), 1));
  }
  return [...leading, ...rest].map(({ doc }) => doc);
}

/** A result is worth less after others like it, since three of a kind are one guess at what was meant. */
function meritAfter(leading: Found[], { doc, shelf, merit }: Found): number {
  let left = merit;
  for (const other of leading) {
    if (other.doc.title === doc.title) left *= kept.sameTitle;
    if (other.shelf?.particular && shelf?.particular) left *= kept.bothParticular;
    if (!other.shelf?.particular && !shelf?.particular) left *= kept.bothGeneral;
  }
  return left;
}
