// Scores every document against a query and puts them in order. docs/developers/formats.md gives the reasons.

import { type Column, Evidence } from "./evidence";
import { distance } from "./postings";
import { type Query, trust } from "./query";
import type { Index } from "./shards";

/** What a name, or a listed question, adds to the score if it is just like the query. */
const [nameBonus, questionBonus] = [1.6, 1.8];
const nicknameShare = 0.9;
/** A word in both the text and the questions counts for this much in the weaker of them. */
const secondField = 0.3;
/** What two words add when they are side by side, and how far apart they still add something. */
const [pairBonus, pairReach] = [0.35, 4];
/** Multiplies the score of what is about one of many, by whether the query names that one. */
const particular = { unnamed: 0.55, named: 1.1 };
const sameGameBonus = 1.3;
/** What a result keeps of its score when the query is surely about another game. */
const otherGameShare = 0.5;
/** A result needs this share of the query's words, and of the best score. */
const leastCover = 0.2;
const leastScore = 0.025;

/**
 * Gives each document its merit, or 0 if it is no result. Exact names and questions have the most,
 * then full matches from the game being read, and within those the score decides.
 */
export function rank(index: Index, query: Query, game: string): Float64Array {
  const total = index.shelfOf.length;
  const evidence = new Evidence(index, query);
  const tally = tallyWords(evidence.columns, total);
  const { fits, exact } = fitNames(evidence, total);
  const likeness = fitQuestions(evidence, total);
  const gameShares = guessGame(index, evidence.columns);
  const isSentence = query.tokens.some((token) => token.stop);

  const [merits, tiers] = [new Float64Array(total), new Uint8Array(total)];
  let [best, doc] = [0, 0];
  for (const shelf of index.shelves) {
    const ours = game !== "" && shelf.game === game;
    const weight = shelf.weight * (ours ? sameGameBonus : 1) * (gameShares.get(shelf.game) ?? 1);
    for (const end = doc + shelf.count; doc < end; doc++) {
      const cover = tally.covers[doc] ?? 0;
      if (cover < leastCover) continue;
      const named = evidence.named[doc] ?? 0;
      const wanted = shelf.particular ? particular.unnamed + (particular.named - particular.unnamed) * named : 1;
      const fit = 1 + nameBonus * (fits[doc] ?? 0) + questionBonus * (likeness[doc] ?? 0);
      const score = (tally.sums[doc] ?? 0) * cover ** 1.2 * fit * weight * wanted;
      best = Math.max(best, score);
      merits[doc] = score;
      const general = !shelf.particular || !isSentence || named > 0.5;
      const same = exact[doc] || (isSentence && likeness[doc] === 1);
      if (!shelf.minor && general) tiers[doc] = (same ? 2 : 0) + (ours && !tally.partial[doc] ? 1 : 0);
    }
  }
  for (let doc = 0; doc < total; doc++) {
    const merit = 2 * (tiers[doc] ?? 0) + (merits[doc] ?? 0) / best;
    merits[doc] = merit >= leastScore ? merit : 0;
  }
  return merits;
}

/** For each document: its strengths, its share of the query's words, and whether it lacks any. */
interface Tally {
  sums: Float32Array;
  covers: Float32Array;
  partial: Uint8Array;
}

function tallyWords(columns: Column[], total: number): Tally {
  const tally = { sums: new Float32Array(total), covers: new Float32Array(total), partial: new Uint8Array(total) };
  const whole = weightHeld(columns, () => 1);
  for (const column of columns) addColumn(column, whole, tally);
  const needed = columns.filter((column) => column.needed);
  needed.forEach((column, at) => {
    for (const next of needed.slice(at + 1, at + 3)) addPair(column, next, tally.sums);
  });
  return tally;
}

function addColumn(column: Column, whole: number, { sums, covers, partial }: Tally): void {
  const { weight, needed } = column;
  const [share, sure] = [needed ? weight / whole : 0, needed ? (trust.akin + trust.typo) / 2 : 0];
  for (let doc = 0; doc < sums.length; doc++) {
    const belief = column.trust[doc] ?? 0;
    if (belief < sure) partial[doc] = 1;
    if (belief === 0) continue;
    const [told, asked] = [column.told[doc] ?? 0, column.asked[doc] ?? 0];
    sums[doc] = (sums[doc] ?? 0) + weight * (Math.max(told, asked) + secondField * Math.min(told, asked));
    covers[doc] = (covers[doc] ?? 0) + share * Math.min(1, belief / trust.synonym);
  }
}

/** Rewards the texts in which two words stand together, as they do in the query. */
function addPair(first: Column, second: Column, sums: Float32Array): void {
  const weight = pairBonus * Math.min(first.weight, second.weight);
  for (let doc = 0; doc < sums.length; doc++) {
    if (!first.places[doc] || !second.places[doc]) continue;
    const apart = distance(first.places[doc] ?? 0, second.places[doc] ?? 0);
    const belief = Math.min(first.trust[doc] ?? 0, second.trust[doc] ?? 0);
    if (apart <= pairReach) sums[doc] = (sums[doc] ?? 0) + (weight * belief) / Math.sqrt(apart);
  }
}

/** Adds up the weights of the query's needed words, each by the share of it that is held. */
function weightHeld(columns: Column[], share: (at: number) => number): number {
  return columns.reduce((sum, { needed, weight }, at) => sum + (needed ? weight * share(at) : 0), 0);
}

/** For each document, measures from 0 to 1 how like the query its best name is, and whether one is the query. */
function fitNames({ names, columns }: Evidence, total: number) {
  const [fits, exact] = [new Float32Array(total), new Uint8Array(total)];
  const whole = weightHeld(columns, () => 1);
  for (const { doc, which, words, trusts } of names.values()) {
    let matched = 0;
    for (let rest = words; rest > 0; rest >>= 1) matched += rest & 1;
    const ofName = matched / (which & 0x0f);
    const ofQuery = weightHeld(columns, (at) => trusts[at] ?? 0) / whole;
    fits[doc] = Math.max(fits[doc] ?? 0, ofName * ofQuery ** 1.5 * (which & 0xf0 ? nicknameShare : 1));
    if (ofName === 1 && columns.every(({ needed }, at) => !needed || trusts[at] === trust.exact)) exact[doc] = 1;
  }
  return { fits, exact };
}

/** For each document, measures from 0 to 1 how like the query the best of its questions is. */
function fitQuestions({ questions, columns }: Evidence, total: number): Float32Array {
  const fits = new Float32Array(total);
  const whole = weightHeld(columns, () => 1);
  for (const { doc, which, trusts } of questions.values()) {
    const ofQuestion = Math.min(1, trusts.reduce((sum, belief) => sum + belief, 0) / (which & 0x0f));
    const ofQuery = weightHeld(columns, (at) => trusts[at] ?? 0) / whole;
    fits[doc] = Math.max(fits[doc] ?? 0, ofQuery ** 1.2 * ofQuestion ** 0.6);
  }
  return fits;
}

/** Gives each game a share of its results' scores, which is 1 for the game whose words are most like the query's. */
function guessGame({ shelves, shelfOf }: Index, columns: Column[]): Map<string, number> {
  const games = [...new Set(shelves.map((shelf) => shelf.game))].filter((game) => game !== "");
  if (games.length < 2) return new Map();
  const gameOf = shelves.map((shelf) => (shelf.particular ? -1 : games.indexOf(shelf.game)));
  const sizes = games.map((_, game) => shelves.reduce((sum, shelf, at) => sum + (gameOf[at] === game ? shelf.count : 0), 0));
  const likelihoods = sizes.map((size) => size + 1);
  for (const column of columns.filter(({ needed }) => needed)) {
    const counts = games.map(() => 0);
    column.trust.forEach((belief, doc) => {
      const game = gameOf[shelfOf[doc] ?? 0] ?? -1;
      if (belief > 0 && game >= 0) counts[game] = (counts[game] ?? 0) + belief;
    });
    const rates = counts.map((count, game) => count / (sizes[game] || 1) + 0.01);
    rates.forEach((rate, game) => {
      likelihoods[game] = (likelihoods[game] ?? 1) * (rate / Math.max(...rates));
    });
  }
  const most = Math.max(...likelihoods);
  return new Map(games.map((game, at) => [game, otherGameShare + ((1 - otherGameShare) * (likelihoods[at] ?? 0)) / most]));
}
