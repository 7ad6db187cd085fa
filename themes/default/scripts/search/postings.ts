// Decodes where a term is found, as generator/search/term.go writes it.

import type { Term } from "./shards";

/** What to do with each posting of a term. A document may have several. */
export interface Visitor {
  /** strength runs from 0 to 1. places has a byte for each of the term's first places in the text. */
  text(doc: number, strength: number, places: number): void;
  /** name holds the name's number and its length in four bits each; words has a bit for each word matched. */
  name(doc: number, name: number, words: number): void;
  /** question holds the question's number, and its length in the low four bits. */
  question(doc: number, question: number): void;
  /** The term is in the name of the particular thing that the document is about. */
  owner(doc: number): void;
}

const codes = { name: 0, mostStrength: 13, question: 14, owner: 15 };
const placeRange = 127;

export function visit({ postings, places }: Term, visitor: Visitor): void {
  let [at, placeAt] = [0, 0];
  const next = (): number => {
    let value = 0;
    for (let shift = 0, byte = 128; byte >= 128; shift += 7) {
      byte = postings[at++] ?? 0;
      value |= (byte & 127) << shift;
    }
    return value;
  };
  const nextPlaces = (): number => {
    let packed = 0;
    for (let byte = 128; byte >= 128; packed = (packed << 8) | (byte & 127)) byte = places[placeAt++] ?? 0;
    return packed;
  };
  for (let doc = 0; at < postings.length; ) {
    const posting = next();
    const code = posting & 15;
    doc += posting >>> 4;
    if (code === codes.name) visitor.name(doc, postings[at++] ?? 0, next());
    else if (code === codes.question) visitor.question(doc, next());
    else if (code === codes.owner) visitor.owner(doc);
    else visitor.text(doc, code / codes.mostStrength, nextPlaces());
  }
}

/** Counts the words from one term to another where they are nearest. Places wrap round, so a far pair can seem near. */
export function distance(first: number, second: number): number {
  let least = Infinity;
  for (let a = first; a > 0; a >>>= 8) {
    for (let b = second; b > 0; b >>>= 8) {
      const apart = Math.abs((a & 255) - (b & 255));
      if (apart > 0) least = Math.min(least, apart, placeRange - apart);
    }
  }
  return least;
}
