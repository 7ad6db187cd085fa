// Finds a query's words in a text, and the sentence that best answers it.

import type { Doc } from "./shards";
import type { Language, Token } from "./words";

/** Text in turn plain and marked, starting with plain. */
export type Marked = string[];

interface Place {
  start: number;
  end: number;
  term: string;
}

/** What each term of a query is worth. */
type Terms = Map<string, number>;

/** A sentence, or a row or an item that is none. */
interface Sentence {
  text: string;
  found: Place[];
}

/** In characters. A sentence is shown whole up to the longest, and with those after it up to the shortest. */
const [shortest, longest] = [70, 260];
const leadIn = 45;
/** A word of the title tells little of which sentence is wanted, and the opening sentence is the likeliest. */
const titleShare = 0.35;
const openingBonus = 1.25;

function places(language: Language, text: string, terms: Terms): Place[] {
  const tokens = language.split(text);
  const found: Place[] = tokens.filter((token) => !token.stop && terms.has(token.term));
  const wanted = [...terms.keys()];
  const joins = ({ folded, stop }: Token) => !stop && wanted.some((term) => term.startsWith(folded));
  for (const { term, from, to } of language.variants(tokens, joins)) {
    if (terms.has(term) || terms.has(term.replace("#", ""))) {
      found.push({ term, start: tokens[from]?.start ?? 0, end: tokens[to - 1]?.end ?? 0 });
    }
  }
  return found.sort((a, b) => a.start - b.start);
}

function cut(text: string, found: Place[], start: number, end: number): Marked {
  const parts: Marked = [];
  let at = start;
  for (const place of found) {
    if (place.start < start || place.end > end || place.end <= at) continue;
    if (parts.length > 0 && place.start <= at) parts.push(parts.pop() + text.slice(at, place.end));
    else parts.push(text.slice(at, place.start), text.slice(place.start, place.end));
    at = place.end;
  }
  return [...parts, text.slice(at, end)];
}

export function mark(language: Language, text: string, terms: Terms): Marked {
  return cut(text, places(language, text, terms), 0, text.length);
}

/** Marks the sentence of a document that has the most telling words of the query, or else its first. */
export function excerpt(language: Language, doc: Doc, terms: Terms): Marked {
  const sentences = doc.lines.flatMap(splitSentences).map((text) => ({ text, found: places(language, text, terms) }));
  const inTitle = new Set(places(language, doc.title, terms).map(({ term }) => term));
  const worthOf = (term: string) => (terms.get(term) ?? 1) * (inTitle.has(term) ? titleShare : 1);
  const worths = sentences.map(({ found }, at) => {
    const worth = [...new Set(found.map(({ term }) => term))].reduce((sum, term) => sum + worthOf(term), 0);
    return at === 0 ? worth * openingBonus : worth;
  });
  const hasMoreThanTitle = sentences.some(({ found }) => found.some(({ term }) => !inTitle.has(term)));
  const text = runOn(sentences.slice(hasMoreThanTitle ? worths.indexOf(Math.max(...worths)) : 0));
  return shorten(text, places(language, text, terms));
}

/** A full stop ends a sentence before a capital or a quotation mark, and so not in "p. 89". */
function splitSentences(line: string): string[] {
  const sentences = line.replace(/\s+/g, " ").split(/(?<=[.?!]) (?=[\p{Lu}'"“¿¡])|(?<=[。？！])/u);
  return sentences.map((sentence) => sentence.trim()).filter((sentence) => sentence !== "");
}

/** Joins the first sentence to as many of the next as it needs to say something. Rows and items get a dot between them. */
function runOn(sentences: Sentence[]): string {
  let text = sentences[0]?.text ?? "";
  for (const { text: next } of sentences.slice(1)) {
    if (text.length >= shortest && !text.endsWith(":")) break;
    text += (/[.:?!。？！]$/.test(text) ? " " : " · ") + next;
  }
  return text;
}

/** Cuts a text that is too long down to the words around its first mark. */
function shorten(text: string, found: Place[]): Marked {
  const first = found[0] ?? { start: 0, end: 0 };
  const start = first.end <= longest - leadIn || text.length <= longest ? 0 : wordBefore(text, first.start);
  const space = text.lastIndexOf(" ", start + longest);
  let end = Math.min(text.length, start + longest);
  if (end < text.length && space > end - leadIn) end = space;
  const parts = cut(text, found, start, end);
  if (start > 0) parts[0] = `…${parts[0]}`;
  if (end < text.length) parts.push(`${parts.pop()}…`);
  return parts;
}

/** Finds the start of a word a little way back. */
function wordBefore(text: string, at: number): number {
  const word = text.indexOf(" ", at - leadIn) + 1;
  return word > 0 && word <= at ? word : at - leadIn;
}
