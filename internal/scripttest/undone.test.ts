import "./page";
import assert from "node:assert/strict";
import { test } from "node:test";
import { Undone } from "../../themes/default/scripts/widget/undone";

/** Follows a game through these logs, and returns the one that Redo would then bring back. */
function redoAfter(...logs: string[]): string | undefined {
  const undone = new Undone();
  const state = (log = "") => ({ query: `log=${log}`, secrets: "" });
  for (let step = 1; step < logs.length; step++) undone.follow(state(logs[step - 1]), state(logs[step]));
  return undone.latest()?.find(({ name }) => name === "log")?.value;
}

test("Redo takes back each Undo in turn", () => {
  assert.equal(redoAfter("ABCZ", "ABZ", "AZ"), "ABZ");
  assert.equal(redoAfter("ABCZ", "ABZ", "AZ", "ABZ"), "ABCZ");
  assert.equal(redoAfter("ABCZ", "ABZ", "ABCZ"), undefined);
});

test("a look keeps what was undone, and another move forgets it", () => {
  assert.equal(redoAfter("ABZ", "AZ", "AZ"), "ABZ");
  assert.equal(redoAfter("ABZ", "AZ", "ACZ"), undefined);
});

test("Redo brings back the seed and the secrets too", () => {
  const undone = new Undone();
  undone.follow({ query: "seed=a&log=BFZ", secrets: "secrets=hex" }, { query: "", secrets: "" });
  assert.deepEqual(undone.latest(), [
    { name: "log", value: "BFZ" },
    { name: "seed", value: "a" },
    { name: "secrets", value: "hex" },
  ]);
});
