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
  /** It is about one of many, such as a formation or a monster, and ranks low unless the query names that one. */
  particular?: boolean;
  count: number;
}

interface Manifest {
  stamp: string;
  language: Rules;
  synonyms: string[];
  shelves: Shelf[];
  terms: string[];
  texts: number[];
  textSizes: number[];
  wordShards: number;
}

export interface Term {
  text: string;
  docs: number;
  /** Its spellings in the text, where they differ from it. */
  forms: string[];
  /** Both are read by postings.ts. A very common term has no places. */
  postings: Uint8Array;
  places: Uint8Array;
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
  /** Its text: a line for each paragraph, item and row. */
  lines: string[];
}

/** Gives the bytes of a file of the index. */
export type Fetcher = (name: string) => Promise<Uint8Array>;

/** A shard belongs to another build than the manifest does. */
export class Rebuilt extends Error {}

const decoder = new TextDecoder();
const newline = 10;

export class Index {
  readonly language: Language;
  readonly shelves: Shelf[];
  readonly synonyms: Synonym[];
  /** The number of each document's shelf. */
  readonly shelfOf: Uint16Array;
  /** The first document of each shard of text. */
  private readonly textStarts: number[] = [];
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
    start = 0;
    for (const count of manifest.texts) {
      this.textStarts.push(start);
      start += count;
    }
  }

  shelf(doc: number): Shelf | undefined {
    return this.shelves[this.shelfOf[doc] ?? 0];
  }

  async term(text: string): Promise<Term | undefined> {
    return (await this.terms(this.shardOf(text))).get(text);
  }

  /** Returns the terms that are filed with this one, which takes no further fetch. */
  async termsBeside(text: string): Promise<Term[]> {
    return [...(await this.terms(this.shardOf(text))).values()];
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

  /** Counts the shards that it takes to read some terms. */
  shardsOfTerms(texts: string[]): number {
    return new Set(texts.map((text) => this.shardOf(text))).size;
  }

  /** Adds up the kilobytes, before they are compressed, that it takes to show some documents. */
  sizeOfDocs(numbers: number[]): number {
    const shards = new Set(numbers.map((number) => this.textShardOf(number)));
    return [...shards].reduce((sum, shard) => sum + (this.manifest.textSizes[shard] ?? 0), 0);
  }

  hasDoc(number: number): boolean {
    return this.shards.has(`text-${this.textShardOf(number)}.txt`);
  }

  async doc(number: number): Promise<Doc> {
    const shard = this.textShardOf(number);
    const line = (await this.shard(`text-${shard}.txt`, lines))[number - (this.textStarts[shard] ?? 0)];
    const [address = "", title = "", label = "", where = "", nicknames = "", text] = line?.split("\t") ?? [];
    if (text === undefined) {
      this.shards.delete(`text-${shard}.txt`);
      throw new Error("A shard of the search index is cut short.");
    }
    return { address, title, label, where, nicknames: nicknames.split("\v"), lines: text.split("\v") };
  }

  private textShardOf(doc: number): number {
    return this.textStarts.findLastIndex((start) => start <= doc);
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
    const [text = "", docs, postingBytes, placeBytes, ...forms] = line.split(" ");
    const middle = start + Number(postingBytes);
    const end = middle + Number(placeBytes);
    const [postings, places] = [bytes.subarray(start, middle), bytes.subarray(middle, end)];
    terms.set(text, { text, docs: Number(docs), forms, postings, places });
    start = end;
  }
  if (start !== bytes.length) throw new Error("A shard of the search index is cut short.");
  return terms;
}
