import "./page";
import assert from "node:assert/strict";
import { test } from "node:test";
import { readable, type Save, Store } from "../../themes/default/scripts/saves-store";

const store = new Store("roster");

function save(id: string, updated = 1): Save {
  return { id, name: `Save ${id}`, named: false, title: "Host", query: "log=A~Host~Z", secrets: "", serial: 1, updated };
}

const ids = (entries: { id: string }[]) => entries.map(({ id }) => id);

/** Runs with a storage that holds so many characters of keys and values. */
function withQuota(room: number, run: () => void): void {
  const real = localStorage;
  const items: Record<string, string> = { ...real };
  const size = (all: Record<string, string>) => Object.entries(all).flat().join("").length;
  const limited = Object.setPrototypeOf(items, {
    getItem: (key: string) => items[key] ?? null,
    removeItem: (key: string) => delete items[key],
    setItem(key: string, value: string) {
      if (size({ ...items, [key]: value }) > room) throw new Error("full");
      items[key] = value;
    },
  });
  Object.defineProperty(globalThis, "localStorage", { value: limited, configurable: true });
  try {
    run();
  } finally {
    Object.defineProperty(globalThis, "localStorage", { value: real, configurable: true });
  }
}

test("saves come back as written, the latest first", () => {
  for (const each of [save("a", 1), save("b", 3), save("c", 2)]) store.write(each);
  assert.deepEqual(store.list(), [save("b", 3), save("c", 2), save("a", 1)]);
});

test("a released save, which has no title, opens", () => {
  const released = { version: 1, name: "Old", named: true, query: "log=BZ", secrets: "secrets=x", serial: 2, updated: 5 };
  localStorage.setItem("loremaster:/club/:save:roster:1", JSON.stringify(released));
  const { version: _, ...fields } = released;
  assert.deepEqual(store.read("1"), { ...fields, id: "1", title: "" });
});

test("the saves of another tool or another site are not listed", () => {
  new Store("solo").write(save("a"));
  localStorage.setItem("loremaster:/other/:save:roster:b", JSON.stringify({ version: 1, ...save("b") }));
  assert.deepEqual(store.list(), []);
});

test("a save that cannot be opened is listed with the reason, and harms no other", () => {
  store.write(save("good"));
  const bad = { cut: '{"version":1,"na', empty: "null", wrong: '{"version":1,"name":7}', later: '{"version":2}' };
  for (const [id, text] of Object.entries(bad)) localStorage.setItem(`loremaster:/club/:save:roster:${id}`, text);
  assert.deepEqual(ids(store.list().filter(readable)), ["good"]);
  assert.match(JSON.stringify(store.read("later")), /newer version/);
  for (const id of ["cut", "empty", "wrong"]) assert.match(JSON.stringify(store.read(id)), /damaged/);
});

test("any number of deleted saves can be brought back, until they are erased", () => {
  const all = Array.from({ length: 50 }, (_, n) => save(String(n), 50 - n));
  for (const each of all) store.write(each);
  for (const { id } of all) store.remove(id);
  assert.deepEqual(store.list(), []);
  for (const { id } of all.slice(1)) store.restore(id);
  store.eraseDeleted();
  assert.deepEqual(store.list(), all.slice(1));
  assert.equal(store.restore("0"), false);
});

test("bringing a save back spares one that has since been written under its id", () => {
  store.write(save("a", 1));
  store.remove("a");
  store.write(save("a", 2));
  store.restore("a");
  assert.deepEqual(store.read("a"), save("a", 2));
  assert.equal(store.list().length, 2);
});

test("a full storage refuses a write, but still deletes and brings back", () => {
  store.write(save("a"));
  withQuota(Object.entries(localStorage).flat().join("").length, () => {
    assert.equal(store.write(save("b")), false);
    assert.equal(store.remove("a"), true);
    assert.deepEqual(ids(store.deleted()), ["a"]);
    assert.equal(store.restore("a"), true);
    assert.deepEqual(store.list(), [save("a")]);
  });
});

test("a storage that takes no writes loses no save to Delete", () => {
  store.write(save("a"));
  withQuota(0, () => {
    assert.equal(store.remove("a"), false);
    assert.deepEqual(store.list(), [save("a")]);
  });
});
