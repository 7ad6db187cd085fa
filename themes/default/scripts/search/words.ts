// Reads text as generator/search does. The rules come with the index, and a
// test holds the two readers to the same terms.

/** The language rules, as index.json gives them. */
export interface Rules {
  letters: Record<string, string>;
  stops: string[];
  irregular: Record<string, string>;
  passes: { from: string; to: string; after: string }[][];
  numbers: Record<string, number>;
  families: string[];
}

/** A word in its place in a text. */
export interface Token {
  folded: string;
  term: string;
  stop: boolean;
  start: number;
  end: number;
}

/** A term that stands for the tokens from one index up to another. */
export interface Variant {
  term: string;
  from: number;
  to: number;
}

const familyMark = "~";
const apostrophe = "['’‘`´ʼ]";
const mark = String.raw`[\p{M}\u00ad\u200c\u200d\uff9e\uff9f]`;
const unspaced = String.raw`[ーｰ\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]`;
const ideograph = String.raw`(?=${unspaced})[\p{L}\p{N}]`;
const letter = String.raw`(?:(?!${unspaced}|[ʼ\uff9e\uff9f])[\p{L}\p{N}])`;
const wordPattern = new RegExp(
  `${ideograph}${mark}*|${letter}(?:${letter}|${mark}|${apostrophe}(?=${letter}{1,2}(?!${letter})))*`,
  "gu",
);
/** Tests for a character that is a word by itself, and so is never unfinished. */
export const ideographs = new RegExp(ideograph, "u");
const apostrophes = new RegExp(apostrophe, "g");
const dropped = /[^\p{L}\p{N}\p{M}]|[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]/gu;

/** Unicode has the two syllabaries in the same order. */
function asKatakana(letter: string): string {
  return /[ぁ-ゖゝ]/.test(letter) ? String.fromCharCode(letter.charCodeAt(0) + 0x60) : letter;
}

/** Drops a word's case and apostrophes, but not its accents: in French, "de" is a stop and "dé" is not. */
function asTyped(spelling: string): string {
  return spelling.replace(apostrophes, "").normalize("NFKC").toLowerCase();
}

export class Language {
  private readonly letters: Map<string, string>;
  private readonly irregular: Map<string, string>;
  private readonly numbers: Map<string, number>;
  private readonly stops: Set<string>;
  private readonly passes: { from: string; to: string; after: RegExp }[][];
  private readonly families = new Map<string, string[]>();
  private readonly known = new Map<string, [folded: string, term: string]>();

  constructor(rules: Rules) {
    this.letters = new Map(Object.entries(rules.letters));
    this.irregular = new Map(Object.entries(rules.irregular));
    this.numbers = new Map(Object.entries(rules.numbers));
    this.stops = new Set(rules.stops);
    this.passes = rules.passes.map((pass) => pass.map((end) => ({ ...end, after: new RegExp(end.after, "u") })));
    for (const members of rules.families.map((family) => family.split(" "))) {
      for (const term of members) this.families.set(term, members);
    }
  }

  /** Returns the term that the index files all the words of like meaning under, if this term has any. */
  family(term: string): string | undefined {
    const members = this.families.get(term);
    return members && familyMark + members[0];
  }

  /** Returns the terms that a family's term stands for. Any other stands for itself. */
  membersOf(term: string): string[] {
    return term.startsWith(familyMark) ? (this.families.get(term.slice(familyMark.length)) ?? []) : [term];
  }

  /** Drops case, accents, spaces and signs, and writes hiragana as katakana. */
  fold(text: string): string {
    const bare = text.replace(apostrophes, "").normalize("NFKD").toLowerCase().replace(dropped, "");
    return bare.replace(/[^a-z0-9]/gu, (other) => this.letters.get(other) ?? asKatakana(other));
  }

  /** Gives the term that all the forms of a folded word share. */
  stem(folded: string): string {
    return (
      this.irregular.get(folded) ??
      this.passes.reduce((word, pass) => {
        const end = pass.find(({ from, after }) => word.endsWith(from) && after.test(word.slice(0, -from.length)));
        return end ? word.slice(0, -end.from.length) + end.to : word;
      }, folded)
    );
  }

  split(text: string): Token[] {
    const tokens: Token[] = [];
    for (const { 0: spelling, index } of text.matchAll(wordPattern)) {
      const [folded, term] = this.analyse(spelling);
      const stop = this.stops.has(folded) && this.stops.has(asTyped(spelling));
      if (folded) tokens.push({ folded, term, stop, start: index, end: index + spelling.length });
    }
    return tokens;
  }

  /** Finds the terms that tokens have besides their own: two words as one, and numbers as digits. */
  variants(tokens: Token[], joins: (first: Token, second: Token) => boolean): Variant[] {
    const found: Variant[] = [];
    let numberEnd = 0;
    tokens.forEach((token, at) => {
      const next = tokens[at + 1];
      if (next && joins(token, next)) found.push({ term: this.analyse(token.folded + next.folded)[1], from: at, to: at + 2 });
      const number = at >= numberEnd && this.numbers.has(token.folded) && this.spelledNumber(tokens, at);
      if (number) {
        found.push(number);
        numberEnd = number.to;
      }
    });
    return found;
  }

  private analyse(spelling: string): [string, string] {
    let word = this.known.get(spelling);
    if (!word) {
      const folded = this.fold(spelling);
      word = [folded, this.stem(folded)];
      this.known.set(spelling, word);
    }
    return word;
  }

  /** Reads a number such as "six hundred and sixty-sixth". An ordinal's term ends in #. */
  private spelledNumber(tokens: Token[], from: number): Variant | undefined {
    let [thousands, rest] = [0, 0];
    let number: Variant | undefined;
    for (let at = from; at < tokens.length; at++) {
      const word = tokens[at]?.folded ?? "";
      const signed = this.numbers.get(word) ?? 0;
      const value = Math.abs(signed);
      const hasRoom = rest % 100 === 0 || (value < 10 && rest % 10 === 0 && rest % 100 >= 20);
      if (word === "and" && number?.to === at && rest % 100 === 0) continue;
      if (value === 1000 && thousands === 0) [thousands, rest] = [1000 * Math.max(rest, 1), 0];
      else if (value === 100 && rest < 20) rest = 100 * Math.max(rest, 1);
      else if (value > 0 && value < 100 && hasRoom) rest += value;
      else break;
      number = { term: `${thousands + rest}${signed < 0 ? "#" : ""}`, from, to: at + 1 };
      if (signed < 0) break;
    }
    return number;
  }
}

/** Room for edits to work in, which is called thousands of times for one typo. */
let table = new Uint16Array(0);

/** Counts the insertions, deletions, changes and swaps from one word to another. */
export function edits(a: string, b: string): number {
  const width = b.length + 1;
  if (table.length < width * (a.length + 1)) table = new Uint16Array(width * (a.length + 1));
  for (let j = 0; j < width; j++) table[j] = j;
  for (let i = 1; i <= a.length; i++) {
    table[i * width] = i;
    for (let j = 1, at = i * width + 1; j < width; j++, at++) {
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const swap = swapped ? (table[at - 2 * width - 2] ?? 0) : a.length;
      const change = (table[at - width - 1] ?? 0) - (a[i - 1] === b[j - 1] ? 1 : 0);
      table[at] = 1 + Math.min(change, swap, table[at - width] ?? 0, table[at - 1] ?? 0);
    }
  }
  return table[a.length * width + b.length] ?? 0;
}
