import "./page";
import assert from "node:assert/strict";
import { test } from "node:test";
import { add, mostEntries, readKeys, save, saved } from "../../themes/default/scripts/sheet/selection";

function addLink(id: string): HTMLAnchorElement {
  const link = document.createElement("a");
  link.dataset.sheetAdd = id;
  document.body.append(link);
  return link;
}

test("a list of ids survives a forum's capitals, spaces and repeats", () => {
  assert.deepEqual(readKeys(" Overrun, star-type,,overrun\n"), ["overrun", "star-type"]);
});

test("an added entry goes last, and its link then leads to the sheet", () => {
  save(["overrun"]);
  const link = addLink("star-type");
  add(link);
  assert.deepEqual(saved(), ["overrun", "star-type"]);
  assert.equal(link.href, "https://example.org/club/sheets/");
});

test("a full sheet takes no more, and says so", async () => {
  const full = Array.from({ length: mostEntries }, (_, n) => `rule-${n}`);
  save(full);
  add(addLink("overrun"));
  assert.deepEqual(saved(), full);
  await new Promise(requestAnimationFrame);
  assert.match(document.body.textContent, /Your sheet is full/);
});
