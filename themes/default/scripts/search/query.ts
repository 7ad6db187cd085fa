// Works out everything that the words of a query may mean.

import type { Index, Term } from "./shards";
import { edits, ideographs, type Token } from "./words";

/** One meaning of the query's words from one index up to another. A document must have all its terms. */
export interface Reading {
  from: number;
  to: number;
  terms: Term[];
  /** How surely this is what was meant, up to 1. */
  trust: number;
}

export interface Query {
  tokens: Token[];
  readings: Reading[];
  /** The words that the site does not have: those read as typos, and those with no reading. */
  mended: Token[];
  absent: Token[];
}

export const trust = { exact: 1, synonym: 0.9, typo: 0.8, unfinished: 0.8, akin: 0.6, family: 0.56, loose: 0.55, longer: 0.45 };

const mostEndings = 24;
/** Synonyms and families are left out past so many shards of terms, which keeps a long query small. */
const mostShards = 12;
/** A shorter word is inside others by chance. */
const shortestPart = 5;
const mostUnknown = 3;
const mostKin = 4;
const mostMendings = 3;
/** A word of so many letters may have two slips. */
const longWord = 8;

/** Reads the words of a query. The last is taken to be unfinished if it is still being typed. */
export async function readQuery(index: Index, tokens: Token[], typing: boolean): Promise<Query> {
  const last = tokens.length - 1;
  const onlyStops = tokens.every((token) => token.stop);
  // A stop word can end a name, as in "Nova A", but "what is a nova" does not ask for that.
  const matters = ({ stop, folded }: Token, at: number) =>
    !stop || onlyStops || (typing && at === last) || (tokens[at - 1]?.stop === false && (at === last || folded.length === 1));
  const variants = index.language.variants(tokens, (a, b) => !a.stop && (!b.stop || b.folded.length < 3));
  const [single, joined] = await Promise.all([
    Promise.all(tokens.map((token, at) => (matters(token, at) ? readWord(index, token, at, typing && at === last) : []))),
    Promise.all(variants.map(({ term, from, to }) => reading(index, [term], from, to, trust.exact))),
  ]);
  const readings = [...single, ...joined].flat();
  const read = (at: number) => readings.some((known) => known.from <= at && at < known.to && known.trust >= trust.unfinished);
  // An everyday word that the site happens to lack is no typo.
  const isWord = (token: Token) => token.stop || index.language.family(token.term) !== undefined;
  // Each unknown word takes up to two lists of words to mend, so only a query's first few are.
  const unknown = tokens.filter((token, at) => !isWord(token) && !read(at)).slice(0, mostUnknown);
  const [typos, halves] = await Promise.all([
    Promise.all(tokens.map((token, at) => (unknown.includes(token) ? readTypo(index, token, at) : []))),
    Promise.all(tokens.map((token, at) => (isWord(token) || spelt(token, single[at]) ? [] : readHalves(index, token, at)))),
  ]);
  readings.push(...typos.flat());
  const parts = await Promise.all(
    tokens.map((token, at) => (unknown.includes(token) && !read(at) ? readParts(index, token, at) : [])),
  );
  readings.push(...halves.flat(), ...parts.flat());
  readings.push(
    ...(await readWithinMeans(index, tokens, [...synonymsOf(index, tokens, readings), ...familiesOf(index, tokens)])),
  );

  const kept = readings.filter(({ terms }) => terms.every((term) => term.docs > 0));
  const unread = (token: Token, at: number) => !token.stop && !kept.some(({ from, to }) => from <= at && at < to);
  return {
    tokens,
    readings: kept,
    mended: tokens.filter((token, at) => !unread(token, at) && typos[at]?.length),
    absent: tokens.filter(unread),
  };
}

async function reading(index: Index, texts: string[], from: number, to: number, trust: number): Promise<Reading[]> {
  const terms = await Promise.all(texts.map((text) => index.term(text)));
  return terms.every((term) => term !== undefined) ? [{ from, to, terms, trust }] : [];
}

/** Whether the site has this very word. Only a stem ties "overr" to "over", or "battlescars" to "battle-scarred". */
function spelt({ folded }: Token, readings: Reading[] = []): boolean {
  return readings.some(({ terms }) => terms.some((term) => term.text === folded || term.forms.includes(folded)));
}

/** Reads a word as itself, as its kin, and as the start of longer ones. */
async function readWord(index: Index, token: Token, at: number, typing: boolean): Promise<Reading[]> {
  const whole = await reading(index, [token.term], at, at + 1, trust.exact);
  if (ideographs.test(token.folded)) return whole;
  const read = (terms: Term[], trust: number) => terms.map((term) => ({ from: at, to: at + 1, terms: [term], trust }));
  const everyday = index.language.family(token.term) !== undefined;
  const finished = !typing && (whole.length > 0 || token.stop || everyday || token.folded.length < 3);
  const near = await (finished ? index.termsBeside(token.term) : index.termsNear(token.folded));
  const others = near.filter((term) => term.text !== token.term).sort((a, b) => b.docs - a.docs);
  const kin = token.stop ? [] : read(others.filter((term) => areKin(term.text, token.term)).slice(0, mostKin), trust.akin);
  if (finished) return [...whole, ...kin];
  const starts = (word: string) => word.startsWith(token.folded);
  const longer = others.filter((term) => starts(term.text) || term.forms.some(starts)).slice(0, mostEndings);
  return [...whole, ...kin, ...read(longer, spelt(token, whole) || token.stop || everyday ? trust.longer : trust.unfinished)];
}

/** Whether one term is the other with an ending, in any language: attack and attacker, bewusstlos and bewusstlosig. */
function areKin(a: string, b: string): boolean {
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  return short.length >= shortestPart && long.length - short.length <= 4 && long.startsWith(short) && !/\d/.test(long);
}

async function readTypo(index: Index, { folded }: Token, at: number): Promise<Reading[]> {
  const terms = (await mend(index, folded)).map((word) => index.language.stem(word));
  return (await Promise.all(terms.map((term) => reading(index, [term], at, at + 1, trust.typo)))).flat();
}

/** Reads a word as two that are run together. */
async function readHalves(index: Index, { folded: word }: Token, at: number): Promise<Reading[]> {
  const halves = (await index.termsNear(word.slice(0, 2)))
    .flatMap((term) => [term.text, ...term.forms])
    .filter((head) => word.startsWith(head) && splitsWell(head, word.slice(head.length)))
    .sort((a, b) => b.length - a.length)
    .slice(0, mostMendings)
    .map((head) => {
      const terms = [head, word.slice(head.length)].map((half) => index.language.stem(half));
      return reading(index, terms, at, at + 1, head.length > 2 ? trust.synonym : trust.typo);
    });
  return (await Promise.all(halves)).flat();
}

/** Reads a word as the longest that it starts with and the longest that it ends with: "reshuffle" as shuffle. */
async function readParts(index: Index, { folded: word }: Token, at: number): Promise<Reading[]> {
  if (word.length < shortestPart + 2 || /\d/.test(word)) return [];
  const longest = (words: string[]) => words.filter((part) => part.length >= shortestPart).sort((a, b) => b.length - a.length)[0];
  const [sameStart, sameEnd] = await Promise.all([index.wordsLike(word, "first"), index.wordsLike(word, "last")]);
  const parts = [
    longest(sameStart.filter((head) => word.startsWith(head))),
    longest(sameEnd.filter((tail) => word.endsWith(tail))),
  ];
  const found = parts.map((part) => (part ? reading(index, [index.language.stem(part)], at, at + 1, trust.akin) : []));
  return (await Promise.all(found)).flat();
}

function splitsWell(head: string, tail: string): boolean {
  return (head.length > 1 && tail.length > 2) || /\D\|\d|\d\|\D/.test(`${head}|${tail}`);
}

/** Returns the commonest words that are one slip from this one, or else that start so, or else two slips from it. */
async function mend(index: Index, word: string): Promise<string[]> {
  if (word.length < 4 || /^\d/.test(word)) return [];
  const sameStart = await index.wordsLike(word, "first");
  let whole = nearWords(sameStart, word, 1);
  if (whole.length === 0) whole = nearWords(await index.wordsLike(word, "last"), word, 1);
  if (whole.length > 0 || word.length < 6) return whole.slice(0, mostMendings);
  const lengths = [word.length - 1, word.length, word.length + 1];
  const starts = (other: string) =>
    other.length > word.length && lengths.some((length) => edits(word, other.slice(0, length)) <= 1);
  const alike = sameStart.filter((other) => other[1] === word[1]);
  const longer = alike.filter(starts);
  return (longer.length > 0 || word.length < longWord ? longer : nearWords(alike, word, 2)).slice(0, mostMendings);
}

/** Returns the words of the list that are within some edits of a word, nearest first. */
export function nearWords(list: string[], word: string, most: number): string[] {
  const near = new Map<string, number>();
  const [head, tail] = [word.slice(0, word.length >> 1), word.slice((word.length >> 1) + 1)];
  for (const other of list) {
    // One edit leaves half of a word as it was, which is quicker to test.
    const far = most === 1 && !other.startsWith(head) && !other.endsWith(tail);
    const distance = far || Math.abs(other.length - word.length) > most ? Infinity : edits(word, other);
    if (distance <= most) near.set(other, distance);
  }
  return [...near].sort((a, b) => a[1] - b[1]).map(([other]) => other);
}

/** A reading whose terms are not fetched yet. */
interface Guess {
  texts: string[];
  from: number;
  to: number;
  trust: number;
}

/** Fetches the surest guesses, for as long as the query stays within its count of shards. */
async function readWithinMeans(index: Index, tokens: Token[], guesses: Guess[]): Promise<Reading[]> {
  const texts = tokens.filter((token) => !token.stop).map((token) => token.term);
  const most = Math.max(mostShards, index.shardsOfTerms(texts));
  const found: Promise<Reading[]>[] = [];
  for (const guess of guesses.sort((a, b) => b.trust - a.trust)) {
    if (index.shardsOfTerms([...texts, ...guess.texts]) > most) continue;
    texts.push(...guess.texts);
    found.push(reading(index, guess.texts, guess.from, guess.to, guess.trust));
  }
  return (await Promise.all(found)).flat();
}

/** Guesses that each word stands for any word of like meaning. */
function familiesOf(index: Index, tokens: Token[]): Guess[] {
  return tokens.flatMap((token, at) => {
    const family = token.stop ? undefined : index.language.family(token.term);
    return family ? [{ texts: [family], from: at, to: at + 1, trust: trust.family }] : [];
  });
}

function synonymsOf(index: Index, tokens: Token[], readings: Reading[]): Guess[] {
  const likely = readings.filter((known) => known.trust >= trust.unfinished);
  const found: Guess[] = [];
  for (const { typed, meant, loose } of index.synonyms) {
    const follow = (from: number, at: number, left: string[], belief: number): void => {
      if (left.length === 0) found.push({ texts: meant, from, to: at, trust: belief });
      else if (at > from && tokens[at]?.stop) follow(from, at + 1, left, belief);
      for (const known of likely) {
        if (known.from === at && known.terms.every((term, i) => term.text === left[i])) {
          follow(from, known.to, left.slice(known.terms.length), belief * known.trust);
        }
      }
    };
    for (let from = 0; from < tokens.length; from++) follow(from, from, typed, loose ? trust.loose : trust.synonym);
  }
  return found;
}
