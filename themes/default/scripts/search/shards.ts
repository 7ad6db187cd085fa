// Fetches and decodes the index that generator/search writes.

import { Language, type Rules } from "./words";

/** A run of documents that are filtered and weighed alike. */
export interface Shelf {
  book: string;
  game: string;
  kind: string;
  weight: number;
  /** An exact name does not put it first. */
  minor?: boolean;
  count: number;
}

interface Manifest {
  stamp: string;
  language: Rules;
  synonyms: string[];
  shelves: Shelf[];
  terms: string[];
  perText: number;
  wordShards: number;
}

export interface Term {
  text: string;
  docs: number;
  /** Its spellings in the text, where they differ from it. */
  forms: string[];
  postings: Uint8Array;
}

export interface Synonym {
  typed: string[];
  meant: string[];
  loose: boolean;
}

/** What a result shows. */
export interface Doc {
  address: string;
  title: string;
  label: string;
  where: string;
  nicknames: string[];
  text: string;
}

/** Gives the bytes of a file of the index. */
export type Fetcher = (name: string) => Promise<Uint8Array>;

/** A shard belongs to another build than the manifest does. */
export class Rebuilt extends Error {}

const decoder = new TextDecoder();
const newline = 10;
const ownerStrength = 1.45;

export class Index {
  readonly language: Language;
  readonly shelves: Shelf[];
  readonly synonyms: Synonym[];
  /** The number of each document's shelf. */
  readonly shelfOf: Uint16Array;
  private readonly shards = new Map<string, Promise<unknown>>();

  static async open(fetcher: Fetcher): Promise<Index> {
    return new Index(fetcher, JSON.parse(decoder.decode(await fetcher("index.json"))) as Manifest);
  }

  private constructor(
    private readonly fetcher: Fetcher,
    private readonly manifest: Manifest,
  ) {
    this.language = new Language(manifest.language);
    this.shelves = manifest.shelves;
    this.synonyms = manifest.synonyms.map((line) => {
      const [typed = [], meant = []] = line.split(/[>~]/).map((side) => side.split(" "));
      return { typed, meant, loose: line.includes("~") };
    });
    this.shelfOf = new Uint16Array(this.shelves.reduce((sum, shelf) => sum + shelf.count, 0));
    let start = 0;
    this.shelves.forEach((shelf, number) => {
      this.shelfOf.fill(number, start, start + shelf.count);
      start += shelf.count;
    });
  }

  async term(text: string): Promise<Term | undefined> {
    return (await this.terms(this.shardOf(text))).get(text);
  }

  /** Returns the terms filed near the start of a word: no more than two shards' worth. */
  async termsNear(start: string): Promise<Term[]> {
    const first = this.shardOf(start);
    const numbers = start.length > 1 && this.manifest.terms[first + 1]?.startsWith(start) ? [first, first + 1] : [first];
    const shards = await Promise.all(numbers.map((number) => this.terms(number)));
    return shards.flatMap((shard) => [...shard.values()]);
  }

  /** Returns a list, commonest first, that has every word with the same first or last letter as this one. */
  wordsLike(word: string, letter: "first" | "last"): Promise<string[]> {
    const { wordShards } = this.manifest;
    const code = [...word].at(letter === "first" ? 0 : -1)?.codePointAt(0) ?? 0;
    return this.shard(`words-${(code % wordShards) + (letter === "first" ? 0 : wordShards)}.txt`, lines);
  }

  hasDoc(number: number): boolean {
    return this.shards.has(this.textShard(number));
  }

  async doc(number: number): Promise<Doc> {
    const line = (await this.shard(this.textShard(number), lines))[number % this.manifest.perText];
    const [address = "", title = "", label = "", where = "", nicknames = "", text] = line?.split("\t") ?? [];
    if (text === undefined) {
      this.shards.delete(this.textShard(number));
      throw new Error("A shard of the search index is cut short.");
    }
    // Rows and items run on with a dot between them, and sentences with a space.
    const flowing = text.replace(/(?<![.:?! ]) *\v/g, " · ").replace(/\s+/g, " ");
    return { address, title, label, where, nicknames: nicknames.split("\v"), text: flowing };
  }

  private textShard(doc: number): string {
    return `text-${Math.floor(doc / this.manifest.perText)}.txt`;
  }

  private shardOf(text: string): number {
    return this.manifest.terms.findLastIndex((first) => !precedes(text, first));
  }

  private terms(number: number): Promise<Map<string, Term>> {
    return this.shard(`terms-${number}.bin`, readTerms);
  }

  /** Fetches and reads a shard once. A failure is forgotten, so that the next query tries again. */
  private shard<T>(name: string, read: (bytes: Uint8Array) => T): Promise<T> {
    let shard = this.shards.get(name) as Promise<T> | undefined;
    if (!shard) {
      shard = this.fetcher(name).then((bytes) => {
        const end = bytes.indexOf(newline);
        if (decoder.decode(bytes.subarray(0, end)) !== this.manifest.stamp) throw new Rebuilt(name);
        return read(bytes.subarray(end + 1));
      });
      shard.catch(() => this.shards.delete(name));
      this.shards.set(name, shard);
    }
    return shard;
  }
}

/** Compares by code point, as the build sorts; `<` would compare UTF-16 units. */
function precedes(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return (a.codePointAt(at) ?? -1) < (b.codePointAt(at) ?? -1);
}

function lines(bytes: Uint8Array): string[] {
  return decoder.decode(bytes).split("\n");
}

function readTerms(bytes: Uint8Array): Map<string, Term> {
  const terms = new Map<string, Term>();
  const gap = bytes.findIndex((byte, at) => byte === newline && (bytes[at - 1] ?? newline) === newline);
  let start = gap + 1;
  for (const line of lines(bytes.subarray(0, gap)).slice(0, -1)) {
    const [text = "", docs, size, ...forms] = line.split(" ");
    const end = start + Number(size);
    terms.set(text, { text, docs: Number(docs), forms, postings: bytes.subarray(start, end) });
    start = end;
  }
  if (start !== bytes.length) throw new Error("A shard of the search index is cut short.");
  return terms;
}

/** What to do with each posting of a term. */
export interface Visitor {
  /** strength runs from 0 to 1, and past that for the name of the faction that owns the document. */
  text(doc: number, strength: number): void;
  /** name holds the name's number and its length in four bits each; words has a bit for each word matched. */
  name(doc: number, name: number, words: number): void;
}

export function visit({ postings }: Term, visitor: Visitor): void {
  let at = 0;
  const next = (): number => {
    let value = 0;
    for (let shift = 0, byte = 128; byte >= 128; shift += 7) {
      byte = postings[at++] ?? 0;
      value |= (byte & 127) << shift;
    }
    return value;
  };
  for (let doc = 0; at < postings.length; ) {
    const posting = next();
    doc += posting >>> 4;
    if (posting & 15) visitor.text(doc, (posting & 15) === 15 ? ownerStrength : (posting & 15) / 14);
    else visitor.name(doc, postings[at++] ?? 0, next());
  }
}
