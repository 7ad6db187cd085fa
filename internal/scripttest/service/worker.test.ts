import assert from "node:assert/strict";
import { test } from "node:test";
import { Browser, Host, root } from "./browser";

const first = {
  "": "Home",
  "r/weather/": "Clear",
  "r/night/": "Night",
  "tools/game/": "Game",
  "loremaster/main.js": "script",
  "loremaster/data/table.json": "clear rows",
  "loremaster/rules-1.wasm.gz": "whole module",
  "loremaster/dice-1.wasm.gz": "small module",
};
const second = { ...first, "r/weather/": "Fog", "loremaster/data/table.json": "foggy rows" };
const newModules = { "": "Home", "loremaster/rules-2.wasm.gz": "whole module 2", "loremaster/dice-2.wasm.gz": "small module 2" };

async function visit() {
  const host = new Host();
  host.publish(first);
  const browser = new Browser(host);
  return { host, browser, home: await browser.open("") };
}

async function keepOffline() {
  const visited = await visit();
  assert.equal((await visited.browser.send(visited.home, { do: "keep all" })).kept, "yes");
  visited.host.takeRequests();
  return visited;
}

test("reading stores what was read, and fetches nothing ahead", async () => {
  const { host, browser } = await visit();
  await browser.open("r/weather/");
  assert.deepEqual(host.takeRequests(), ["", "r/weather/"]);
  host.reachable = false;
  assert.equal((await browser.open("r/weather/index.html?rev=1")).text, "Clear");
  const unread = await browser.open("r/night/");
  assert.equal(unread.status, 503);
  assert.match(unread.text, /not stored on this device/);
});

test("a kept site outlives the worker, and knows a page that it never had", async () => {
  const { host, browser } = await keepOffline();
  host.reachable = false;
  browser.restartWorker();
  const page = await browser.open("r/night/");
  assert.equal(page.text, "Night");
  assert.equal(await (await browser.load(page, "loremaster/data/table.json"))?.text(), "clear rows");
  assert.equal((await browser.open("r/gone/")).status, 404);
  assert.equal((await browser.open("r/night")).status, 302);
  const { kept, reachable } = await browser.send(page, { do: "report" });
  assert.deepEqual({ kept, reachable }, { kept: "yes", reachable: false });
});

test("a new build costs only the files that changed, and the old one goes with its last page", async () => {
  const { host, browser } = await keepOffline();
  host.publish(second);
  await browser.open("");
  assert.deepEqual(host.takeRequests().sort(), ["loremaster/data/table.json", "r/weather/"]);
  assert.equal(await browser.buildsStored(), 2);
  browser.closePages();
  await browser.open("");
  assert.equal(await browser.buildsStored(), 1);
  host.reachable = false;
  assert.equal((await browser.open("r/weather/")).text, "Fog");
});

test("an update that is cut off leaves the last build whole", async () => {
  const { host, browser } = await keepOffline();
  host.publish(second);
  host.quirk = (path, response) => (path.endsWith("table.json") ? new Response("", { status: 503 }) : response);
  assert.equal((await browser.open("r/weather/")).text, "Fog");
  host.reachable = false;
  const page = await browser.open("r/weather/");
  assert.equal(page.text, "Clear");
  assert.equal(await (await browser.load(page, "loremaster/data/table.json"))?.text(), "clear rows");
});

test("an open page is told of a newer build, and never gets its data", async () => {
  const { host, browser, home } = await visit();
  host.publish(second);
  assert.equal((await browser.load(home, "loremaster/data/table.json"))?.status, 409);
  assert.deepEqual(home.messages, ["outdated"]);
  assert.equal((await browser.send(home, { do: "report" })).outdated, true);
  assert.equal((await browser.load(home, "loremaster/rules-1.wasm.gz"))?.status, 200);
});

test("a game and its rules keep their build, until it is released or six hours pass", async () => {
  const game = "tools/game/?seed=a";
  for (const ending of ["released", "left alone"]) {
    const { host, browser } = await visit();
    const page = await browser.open(game);
    await browser.send(page, { do: "keep game", urls: [`${root}r/weather/`], hold: { url: root + game, renew: true } });
    host.publish(second);
    browser.closePages();
    assert.equal((await browser.open("r/weather/")).text, "Fog");
    browser.now = 6 * 60 * 60 * 1000 - 1;
    assert.equal((await browser.open("r/weather/", game)).text, "Clear");
    assert.equal((await browser.open("r/weather/", "tools/game/?seed=b")).text, "Fog");
    if (ending === "released") await browser.send(page, { do: "release", url: root + game });
    else browser.now++;
    assert.equal((await browser.open("r/weather/", game)).text, "Fog", ending);
  }
});

test("a reader gets the next of whichever module they had, and not the other", async () => {
  for (const module of ["dice", "rules"]) {
    const { host, browser, home } = await visit();
    await browser.load(home, `loremaster/${module}-1.wasm.gz`);
    host.publish(newModules);
    host.takeRequests();
    await browser.open("");
    const modules = host.takeRequests().filter((path) => path.includes(".wasm"));
    assert.deepEqual(modules, [`loremaster/${module}-2.wasm.gz`]);
  }
});

test("a site can be kept from a host that unpacks gzip, refuses folders or adds to pages", async () => {
  const quirks: Record<string, Host["quirk"]> = {
    unpacks: (path, response) =>
      path.endsWith(".gz") ? new Response(response.body?.pipeThrough(new DecompressionStream("gzip"))) : response,
    refuses: (path, response) => (path === "" || path.endsWith("/") ? new Response("", { status: 403 }) : response),
    adds: async (path, response) => (path.endsWith("/") ? new Response(`${await response.text()} and an advert`) : response),
  };
  for (const [name, quirk] of Object.entries(quirks)) {
    const { host, browser, home } = await visit();
    host.quirk = quirk;
    assert.equal((await browser.send(home, { do: "keep all" })).kept, "yes", name);
    host.reachable = false;
    const page = await browser.open("r/night/");
    assert.match(page.text, /^Night/, name);
    assert.equal((await browser.load(page, "loremaster/rules-1.wasm.gz"))?.status, 200, name);
  }
});

test("storing that stops short says why, and goes on from there", async () => {
  const { host, browser, home } = await visit();
  const trouble = async () => (await browser.send(home, { do: "keep all" })).trouble;
  host.quirk = (path, response) => (path.includes("rules-1") ? new Response("another module") : response);
  assert.equal(await trouble(), "the site is being updated");
  host.quirk = (path, response) => (path === "r/night/" ? new Response("", { status: 500 }) : response);
  assert.equal(await trouble(), "the host would not send r/night/");
  host.quirk = (_path, response) => response;
  browser.caches.full = true;
  assert.equal(await trouble(), "this device has no room left");
  assert.equal((await browser.open("r/night/")).text, "Night");
  browser.caches.full = false;
  host.takeRequests();
  assert.equal((await browser.send(home, { do: "keep all" })).kept, "yes");
  assert.deepEqual(host.takeRequests(), ["r/night/"]);
});

test("removing the copy erases this site's files, and no other's", async () => {
  const { browser, home } = await keepOffline();
  const neighbour = "loremaster /club/juniors/ build 1";
  await browser.caches.open(neighbour);
  assert.equal((await browser.send(home, { do: "remove" })).kept, "no");
  assert.deepEqual((await browser.caches.keys()).sort(), ["loremaster /club/ state", neighbour]);
});

test("requests that are not for this site's files are left to the browser", async () => {
  const { browser, home } = await visit();
  assert.equal(await browser.load(home, "../other/"), undefined);
  assert.equal(await browser.load(home, "juniors/loremaster/main.js"), undefined);
  assert.equal(await browser.load(home, "r/night/", { method: "POST" }), undefined);
  assert.equal(await browser.load(home, "r/night/", { headers: { Range: "bytes=0-1" } }), undefined);
});
