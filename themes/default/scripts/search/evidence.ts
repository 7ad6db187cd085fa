// Gathers what each document has of a query: its words, and the names and questions that hold them.

import { type Visitor, visit } from "./postings";
import { type Query, type Reading, trust } from "./query";
import type { Index, Term } from "./shards";

/** The documents that have one word of the query, under any reading. */
export interface Column {
  /** The word's share in the query: rare words count for more. */
  weight: number;
  needed: boolean;
  /** How surely it is the name of a particular thing, from 0 to 1. A result that ignores such a word is off the point. */
  naming: number;
  /** For each document: how much its names and text are about the word, and how much its questions are. */
  told: Float32Array;
  asked: Float32Array;
  trust: Float32Array;
  places: Uint32Array;
}

/** How much of one of a document's names or questions a query has matched. */
export interface Match {
  doc: number;
  /** Which name or question it is, and its length in the low four bits. */
  which: number;
  /** A bit for each word of a name. */
  words: number;
  /** The trust in each word of the query that it holds. */
  trusts: number[];
}

/** A word counts for less in a name longer than this, such as the question of a ruling. */
const shortName = 4;
const phraseBonus = 1.15;
const stopWeight = 0.25;
const namingBonus = 0.45;
const numberShare = 0.4;
/** What a word counts for in each place, where a text that is all about it has 1. */
const strengths = { name: 1.15, questions: 1.2, owner: 1.3 };
const questionSaturation = 0.6;
/** A word is as likely an everyday one as a name if so many of the general rules have it, and this share of them too. */
const everyday = { docs: 3, share: 0.008 };
/** Rulings, examples and sheets weigh no more than this, and often mention what they are not about. */
const asideWeight = 0.6;

export class Evidence {
  readonly columns: Column[];
  readonly names = new Map<number, Match>();
  readonly questions = new Map<number, Match>();
  /** For each document, how surely the query names the particular thing that it is about, from 0 to 1. */
  readonly named: Float32Array;
  private readonly total: number;

  constructor(
    private readonly index: Index,
    query: Query,
  ) {
    this.total = index.shelfOf.length;
    this.named = new Float32Array(this.total);
    this.columns = newColumns(query, this.total);
    for (const reading of query.readings) this.add(reading);
    for (const column of this.columns) column.weight *= 1 + namingBonus * column.naming;
  }

  private add(reading: Reading): void {
    const own = this.columns.slice(reading.from, reading.to);
    const factor = reading.trust * (own.length > 1 && reading.terms.length === 1 ? phraseBonus : 1);
    const found = (field: "told" | "asked", doc: number, strength: number, places = 0) => {
      for (const column of own) {
        if (places && (reading.trust >= (column.trust[doc] ?? 0) || !column.places[doc])) column.places[doc] = places;
        raise(column[field], doc, strength * factor);
        raise(column.trust, doc, reading.trust);
      }
    };
    const matched = (matches: Map<number, Match>, doc: number, which: number, words = 0) => {
      const key = which * this.total + doc;
      const match = matches.get(key) ?? { doc, which, words: 0, trusts: [] };
      matches.set(key, match);
      match.words |= words;
      for (let at = reading.from; at < reading.to; at++) match.trusts[at] = Math.max(match.trusts[at] ?? 0, reading.trust);
    };
    const uses = new Map<number, number>();
    const owned: number[] = [];
    const visitor: Visitor = {
      text: (doc, strength, places) => found("told", doc, strength, places),
      name: (doc, name, words) => {
        found("told", doc, strengthIn(name));
        matched(this.names, doc, name, words);
      },
      question: (doc, question) => {
        const count = (uses.get(doc) ?? 0) + 1;
        uses.set(doc, count);
        found("asked", doc, (strengths.questions * count) / (count + questionSaturation));
        matched(this.questions, doc, question);
      },
      owner: (doc) => owned.push(doc),
    };
    const [first, ...others] = reading.terms;
    if (!first) return;
    const filtered = others.reduce((inner, term) => alsoHaving(term, inner, this.total), visitor);
    visit(first, filtered);
    if (owned.length === 0) return;
    const naming = others.length > 0 ? 1 : this.naming(first);
    for (const column of own) column.naming = Math.max(column.naming, reading.trust === trust.exact ? naming : 0);
    for (const doc of owned) {
      found("told", doc, strengths.owner * naming);
      const before = this.named[doc] ?? 0;
      if (own[0]?.needed) this.named[doc] = before + (1 - before) * naming * reading.trust ** 2;
    }
  }

  /** Says how surely a word in a name is meant as one. It is not if the general rules use it too, as "fire" is in Fire Giant. */
  private naming(term: Term): number {
    const { shelves, shelfOf } = this.index;
    const general = new Set<number>();
    const count = (doc: number) => {
      const shelf = shelves[shelfOf[doc] ?? 0];
      if (shelf && !shelf.particular && shelf.weight > asideWeight) general.add(doc);
    };
    visit(term, { text: count, name: count, question: count, owner() {} });
    const all = shelves.reduce((sum, shelf) => sum + (shelf.particular ? 0 : shelf.count), 0);
    return 1 / (1 + (general.size / (everyday.docs + all * everyday.share)) ** 2);
  }
}

function raise(values: Float32Array, at: number, value: number): void {
  if (value > (values[at] ?? 0)) values[at] = value;
}

/** BM25's measure of how much it tells to find a reading. */
export function rarity(reading: Reading, total: number): number {
  const docs = Math.min(...reading.terms.map((term) => term.docs));
  // The 2.5 keeps a word that one text uses by chance from outweighing the rest.
  return Math.log(1 + (total - docs + 0.5) / (docs + 2.5)) + 0.3;
}

function newColumns({ tokens, readings }: Query, total: number): Column[] {
  const onlyStops = tokens.every((token) => token.stop);
  return tokens.map((token, at) => {
    const needed = onlyStops || !token.stop;
    // A word is as common as the commonest thing that it surely means.
    const own = readings.filter(({ from, to }) => from <= at && at < to);
    const surest = Math.max(...own.map((reading) => reading.trust));
    const rarities = own.filter((reading) => reading.trust > surest - 0.15).map((reading) => rarity(reading, total));
    // In a sentence, a number by itself is the reader's own case: "I moved 7 hexes".
    const aside = tokens.length > 3 && /^\d+$/.test(token.term) && own.every(({ from, to }) => to - from === 1);
    const weight = own.length > 0 ? Math.min(...rarities) * (aside ? numberShare : 1) * Math.sqrt(surest) : 1;
    const values = () => new Float32Array(total);
    const places = new Uint32Array(total);
    return { weight: needed ? weight : stopWeight, needed, naming: 0, told: values(), asked: values(), trust: values(), places };
  });
}

function strengthIn(name: number): number {
  return strengths.name * Math.min(1, Math.sqrt(shortName / (name & 0x0f)));
}

/** Passes on only the postings of documents that have this term too, at the weaker of the two strengths. */
function alsoHaving(term: Term, inner: Visitor, total: number): Visitor {
  const theirs = new Float32Array(total);
  const [names, questions, owned] = [new Map<number, number>(), new Set<number>(), new Set<number>()];
  visit(term, {
    text: (doc, strength) => raise(theirs, doc, strength),
    name(doc, name, words) {
      raise(theirs, doc, strengthIn(name));
      names.set(name * total + doc, (names.get(name * total + doc) ?? 0) | words);
    },
    question: (doc, question) => questions.add(question * total + doc),
    owner: (doc) => owned.add(doc),
  });
  const text = (doc: number, strength: number, places: number) => {
    if (theirs[doc]) inner.text(doc, Math.min(strength, theirs[doc]), places);
  };
  return {
    text,
    name(doc, name, words) {
      const theirWords = names.get(name * total + doc);
      if (theirWords === undefined) text(doc, strengthIn(name), 0);
      else inner.name(doc, name, words | theirWords);
    },
    question: (doc, question) => questions.has(question * total + doc) && inner.question(doc, question),
    owner: (doc) => owned.has(doc) && inner.owner(doc),
  };
}
