// The one script that every page loads. It only listens: each feature is fetched when a reader reaches for it.
import { addAnchors } from "./anchors";
import { watchCitations } from "./cite/watch";
import { copy } from "./clipboard";
import { closest } from "./dom";
import { reachable } from "./site";
import "./games";
import { watchLists } from "./list/watch";
import { watchLinks } from "./preview/watch";
import { watchForSearch } from "./search/keys";
import { watchForPrint } from "./sheet/watch";
import { watchSiteContents } from "./site-contents";
import { watchWidgets } from "./widget/watch";

// The page of a former id leads on, with the rest of the link.
const moved = document.querySelector<HTMLAnchorElement>("a[data-moved]");
if (moved) {
  const hasOwnEnding = moved.search || moved.hash;
  location.replace(reachable(moved.href) + (hasOwnEnding ? "" : location.search + location.hash));
}

if (/^#[^?]/.test(location.hash) && !moved && !document.getElementById(location.hash.slice(1))) {
  void import("./former-links").then(({ followFormerLink }) => followFormerLink());
}

if (document.querySelector("table.sortable")) void import("./sortable").then(({ makeSortable }) => makeSortable(document));

addAnchors();
watchCitations();
watchLinks();
watchLists();
watchWidgets();
watchForSearch();
watchForPrint();
watchSiteContents();

document.addEventListener("click", (event) => {
  const text = closest(event, "[data-copy-text]")?.dataset.copyText;
  if (text) void copy(text);
});

addEventListener("load", () => import("./offline/page").then(({ start }) => start(), console.warn));
const cited = new URLSearchParams(location.search).get("rev");
const revision = document.querySelector<HTMLElement>("main [data-revision]")?.dataset.revision;
if (cited && revision && cited !== revision) void import("./revision").then(({ showChange }) => showChange(cited));
const retired = document.querySelector<HTMLElement>("[data-retired]");
if (retired && location.search) {
  const values = [...new URLSearchParams(location.search).values()];
  void import("./revision").then(({ showRetired }) => showRetired(retired, values));
}

const filter = document.querySelector<HTMLFormElement>("form[data-filter]");
if (filter) void import("./filter").then(({ filterBy }) => filterBy(filter));

const nearest = document.querySelector<HTMLElement>("div#nearest");
if (nearest) void import("./not-found").then(({ suggestPages }) => suggestPages(nearest));
