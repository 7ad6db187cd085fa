// Answers queries. Nothing here touches the page, so tests and benchmarks run it as it is.

import { arrange } from "./arrange";
import { rarity } from "./evidence";
import { excerpt, type Marked, mark } from "./excerpt";
import { nearWords, type Query, readQuery, trust } from "./query";
import { rank } from "./rank";
import { type Fetcher, Index, Rebuilt } from "./shards";
import type { Token } from "./words";

export const pageSize = 10;
/** Past either limit, the rest of a query is left out. */
export const mostWords = 24;
const mostLetters = 300;
/** The first page stops short, though not of the fewest results, where its text would pass so many kilobytes. */
const [firstPageSize, fewestResults] = [48, 4];
/** A query of more words than this, with each unknown one counted twice, gets the fewest. */
const longQuery = 9;

export interface Request {
  text: string;
  /** The game being read, whose results come first. */
  game?: string;
  book?: string;
  kind?: string;
  /** How many results are wanted, if more than the first page. */
  count?: number | undefined;
  /** Called before text is fetched for the results; false gives up the search. */
  stillWanted?: () => Promise<boolean>;
}

export interface Result {
  address: string;
  title: Marked;
  label: string;
  where: string;
  /** The other name that the query matched, if the title does not show why it was found. */
  nickname: Marked | undefined;
  excerpt: Marked;
}

export interface Answer {
  results: Result[];
  /** The count of results under the filters, and of each book and kind under the other filter. */
  total: number;
  books: Map<string, number>;
  kinds: Map<string, number>;
  /** The count of words searched for, and whether the query had more. */
  words: number;
  shortened: boolean;
  /** The typed words that the site does not have: those left out, and those read as typos. */
  absent: string[];
  mended: string[];
  /** Near queries, when this one found nothing. */
  suggestions: string[];
}

export class Engine {
  private index: Promise<Index> | undefined;

  constructor(private readonly fetcher: Fetcher) {}

  /** Fetches the manifest, if that is not yet done. */
  open(): Promise<Index> {
    this.index ??= Index.open(this.fetcher).catch((error: unknown) => {
      this.index = undefined;
      throw error;
    });
    return this.index;
  }

  /** Gives undefined if the request is no longer wanted. */
  async search(request: Request): Promise<Answer | undefined> {
    try {
      return await answer(await this.open(), request);
    } catch (error) {
      if (!(error instanceof Rebuilt)) throw error;
      this.index = undefined;
      return answer(await this.open(), request);
    }
  }
}

async function answer(index: Index, request: Request): Promise<Answer | undefined> {
  const { language } = index;
  const text = request.text.slice(0, mostLetters);
  const all = language.split(text);
  const tokens = all.slice(0, mostWords);
  const query = await readQuery(index, tokens, tokens.at(-1)?.end === text.length);
  const merits = rank(index, query, request.game ?? "");
  const { shown, total, books, kinds } = choose(index, merits, request);
  // A long query has spent more on its words.
  const room =
    tokens.filter((token) => !token.stop).length + query.mended.length + query.absent.length > longQuery ? 0 : firstPageSize;
  while (request.count === undefined && shown.length > fewestResults && index.sizeOfDocs(shown) > room) shown.pop();
  if (!shown.every((doc) => index.hasDoc(doc)) && (await request.stillWanted?.()) === false) return undefined;

  const found = await Promise.all(
    shown.map(async (number) => ({ doc: await index.doc(number), shelf: index.shelf(number), merit: merits[number] ?? 0 })),
  );
  const terms = termsToMark(index, query);
  const results = arrange(language, found, text).map((doc) => {
    const title = mark(language, doc.title, terms);
    const marks = (text: Marked) => text.filter((_, at) => at % 2 === 1);
    const nickname = doc.nicknames
      .map((name) => mark(language, name, terms))
      .find((name) => marks(name).some((word) => !marks(title).includes(word)));
    return { ...doc, title, nickname, excerpt: excerpt(language, doc, terms) };
  });
  const spelling = ({ start, end }: Token) => text.slice(start, end);
  return {
    results,
    total,
    books,
    kinds,
    words: tokens.length,
    shortened: tokens.length < all.length || request.text.trimEnd().length > mostLetters,
    absent: query.absent.map(spelling),
    mended: query.mended.map(spelling),
    suggestions: total === 0 && query.absent.length > 0 ? await suggest(index, tokens, query.absent) : [],
  };
}

/** Gives each term that shows why a result was found, and how much it tells. */
function termsToMark(index: Index, { readings }: Query): Map<string, number> {
  const worth = new Map<string, number>();
  for (const reading of readings) {
    // The words of a loose synonym, such as "turn order" for Initiative, mean nothing when marked apart.
    if (reading.terms.length > 1 && reading.trust <= trust.loose) continue;
    const each = (reading.trust * rarity(reading, index.shelfOf.length)) / reading.terms.length;
    for (const { text } of reading.terms) {
      for (const term of index.language.membersOf(text)) worth.set(term, Math.max(worth.get(term) ?? 0, each));
    }
  }
  return worth;
}

/** Counts the results, and picks the best that pass the filters. To sort them all would take most of a keystroke's time. */
function choose(index: Index, merits: Float64Array, { book, kind, count: wanted = pageSize }: Request) {
  const counts = index.shelves.map(() => 0);
  const passes = index.shelves.map((shelf) => (!book || shelf.book === book) && (!kind || shelf.kind === kind));
  const shown: number[] = [];
  let [total, least] = [0, 0];
  for (let doc = 0; doc < merits.length; doc++) {
    const merit = merits[doc] ?? 0;
    if (merit === 0) continue;
    const shelf = index.shelfOf[doc] ?? 0;
    counts[shelf] = (counts[shelf] ?? 0) + 1;
    if (!passes[shelf]) continue;
    total++;
    if (merit <= least) continue;
    shown.splice(shown.findLastIndex((other) => (merits[other] ?? 0) >= merit) + 1, 0, doc);
    if (shown.length > wanted) least = merits[shown.pop() ?? 0] ?? 0;
  }
  const [books, kinds] = [new Map<string, number>(), new Map<string, number>()];
  index.shelves.forEach((shelf, number) => {
    const count = counts[number];
    if (count && shelf.book && (!kind || shelf.kind === kind)) books.set(shelf.book, (books.get(shelf.book) ?? 0) + count);
    if (count && (!book || shelf.book === book)) kinds.set(shelf.kind, (kinds.get(shelf.kind) ?? 0) + count);
  });
  return { shown, total, books, kinds };
}

/** Respells the absent words as the site's nearest, further than a typo would reach. */
async function suggest(index: Index, tokens: Token[], absent: Token[]): Promise<string[]> {
  const [mostSuggestions, mostRespelt, longest] = [3, 3, 40];
  const nearest = new Map<Token, string[]>();
  for (const token of absent.slice(0, mostRespelt)) {
    const word = token.folded.slice(0, longest);
    const lists = await Promise.all([index.wordsLike(word, "first"), index.wordsLike(word, "last")]);
    nearest.set(token, nearWords(lists.flat(), word, Math.ceil(word.length / 2.5)));
  }
  const choices = Math.min(mostSuggestions, Math.max(...[...nearest.values()].map((words) => words.length)));
  return Array.from({ length: choices }, (_, choice) =>
    tokens
      .flatMap((token) =>
        absent.includes(token)
          ? (nearest
              .get(token)
              ?.slice(0, choice + 1)
              .at(-1) ?? [])
          : token.folded,
      )
      .join(" "),
  );
}
