// The figures in this file are those of docs/authors/limits.md.
import "./page";
import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { enliven } from "../../themes/default/scripts/list/kind";
import { readQuery } from "../../themes/default/scripts/search/query";
import type { Index } from "../../themes/default/scripts/search/shards";
import { add, save, saved } from "../../themes/default/scripts/sheet/selection";

function numbered(start: string, count: number): string[] {
  return Array.from({ length: count }, (_, n) => `${start}${n + 1}`);
}

/** Counts the terms that a query reads, if its one word and that word's synonyms lie in so many files. */
async function termsRead(files: number): Promise<number> {
  const index = {
    language: { variants: () => [], family: () => undefined },
    synonyms: numbered("bird", files - 1).map((meant) => ({ typed: ["heron"], meant: [meant], loose: false })),
    term: async (text: string) => ({ text, docs: 1, forms: [] }),
    termsBeside: async () => [],
    shardsOfTerms: (texts: string[]) => new Set(texts).size,
  };
  const word = { folded: "heron", term: "heron", stop: false, start: 0, end: 5 };
  const query = await readQuery(index as unknown as Index, [word], false);
  return query.readings.length;
}

test("synonyms are tried in 12 files of the index, and no more", async () => {
  assert.equal(await termsRead(12), 12);
  assert.equal(await termsRead(13), 12);
});

test("a sheet takes its 100th entry, and not its 101st", () => {
  save(numbered("rule-", 99));
  for (const id of ["rule-100", "rule-101"]) {
    const link = document.createElement("a");
    link.dataset.sheetAdd = id;
    add(link);
    assert.deepEqual(saved(), numbered("rule-", 100));
  }
});

/** Filters a list down to some records, and returns the query of its link to their cards. */
async function cardQuery(t: TestContext, ids: string[]): Promise<string> {
  const data = { columns: [], rows: ids.map((id) => [id, "Sloop", ""]), dice: {}, names: {} };
  t.mock.method(globalThis, "fetch", async () => ({ ok: true, json: async () => data }));
  document.body.innerHTML = `<div data-rows="50">
    <form><input name="text" value="sloop"></form>
    <table><tbody></tbody></table>
    <p role="status"></p>
    <a data-cards href="sheets/ship-cards/?r=earlier"></a>
  </div>`;
  // The stand-in for a browser gives a table's body no rows.
  const body = document.querySelector("tbody");
  Object.defineProperty(body, "rows", { get: () => body?.children });
  enliven(document.body.firstElementChild as HTMLElement);
  await new Promise((resolve) => setTimeout(resolve));
  return document.querySelector<HTMLAnchorElement>("a[data-cards]")?.search.slice("?".length) ?? "";
}

test("the link to cards holds ids in 6,000 characters, and past that leads to all the cards", async (t) => {
  const ids = numbered("ship-", 670);
  const filling = (length: number) => [...ids, "z".repeat(length - `r=${ids},`.length)];
  assert.equal((await cardQuery(t, filling(6000))).length, 6000);
  assert.equal(await cardQuery(t, filling(6001)), "");
});
