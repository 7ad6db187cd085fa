import "./page";
import assert from "node:assert/strict";
import { test } from "node:test";
import { findKin, freeName, joinedToSave } from "../../themes/default/scripts/saves-kin";
import type { Save } from "../../themes/default/scripts/saves-store";

function save(query: string, name = "Host", title = ""): Save {
  return { id: query, name, named: false, title, query, secrets: "", serial: 1, updated: 1 };
}

const relations = [
  ["the same events", "seed=a&log=A~Host~NZ&card=1", "same"],
  ["fewer events", "seed=a&log=A~Host~Z", "newer"],
  ["more events", "seed=a&log=A~Host~NNZ", "older"],
  ["another second event", "seed=a&log=A~Host~U5Z", "fork"],
  ["an event whose text only starts alike", "seed=a&log=A~Host~N5Z", "fork"],
  ["no seed, as before its first roll", "log=A~Host~Z", "newer"],
  ["a log that is cut off", "seed=a&log=A~Host~U~Squ", "newer"],
  ["another seed", "seed=b&log=A~Host~NZ", ""],
  ["another first event", "seed=a&log=A~HostN~NZ", ""],
  ["no log, as its set-up was posted", "seed=a", "newer"],
  ["no log and another seed", "seed=b", ""],
  ["no log and no seed", "card=1", ""],
] as const;

for (const [what, query, relation] of relations) {
  test(`for a link with ${what}, the save is ${relation || "another game"}`, () => {
    assert.equal(Object.keys(findKin({ query }, [save("seed=a&log=A~Host~NZ")])).join(), relation);
  });
}

test("a saved set-up moves on to its battle, unless the titles differ", () => {
  const saves = [save("seed=a", "Mine", "Red against Blue")];
  assert.ok(findKin({ query: "seed=a&log=B1Z", title: "Red against Blue" }, saves).older);
  assert.deepEqual(findKin({ query: "seed=a&log=B1Z", title: "Red against Green" }, saves), {});
});

test("a printed sheet's link finds the save of the unit with its label", () => {
  const saves = [save("seed=a&label=Star+1&log=M1Z", "Mine", "Locust · Star 1")];
  assert.ok(findKin({ query: "seed=b&label=Star+1", title: "Locust · Star 1" }, saves).newer);
  assert.deepEqual(findKin({ query: "seed=b&label=Star+2", title: "Locust · Star 2" }, saves), {});
  assert.deepEqual(findKin({ query: "seed=b&label=Star+1", title: "Atlas · Star 1" }, saves), {});
});

// The published FNV-1a hash of "A" is c40bf6cc.
test("a part of a log is joined to the save that has what it follows", () => {
  const part = "seed=a&after=1-c40bf6cc&log=N5Z";
  assert.equal(joinedToSave(part, [save("seed=a&log=BZ"), save("seed=a&log=ANZ")]), "seed=a&log=AN5Z");
  assert.equal(joinedToSave(part, [save("seed=a&log=BZ"), save("seed=b&log=AZ")]), part);
});

test("of several older saves, the furthest is the one to update", () => {
  const saves = ["A1Z", "A1NNZ", "A1NZ"].map((log) => save(`log=${log}`));
  assert.equal(findKin({ query: "log=A1NNNZ" }, saves).older?.query, "log=A1NNZ");
});

test("games that share a seed and a bare first event are told apart by their titles", () => {
  const saves = [save("seed=a&log=BZ", "Mine", "Red against Blue")];
  assert.deepEqual(findKin({ query: "seed=a&log=BNZ", title: "Red against Green" }, saves), {});
  assert.ok(findKin({ query: "seed=a&log=BNZ", title: "Red against Blue" }, saves).older);
});

test("a name that is taken gets the next free number", () => {
  const saves = [save("", "Host"), save("", "Host (2)")];
  assert.deepEqual(
    ["Swarm", "Host", "Host (2)"].map((name) => freeName(name, saves)),
    ["Swarm", "Host (3)", "Host (3)"],
  );
});
