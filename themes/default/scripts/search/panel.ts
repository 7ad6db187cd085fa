// The search box with its filters and results, for the dialog and the search page alike.

import { button, el } from "../dom";
import { language, say, sayParts } from "../say";
import { root } from "../site";
import { asDice } from "./dice";
import { type Answer, Engine, mostWords, pageSize, type Result } from "./engine";
import type { Marked } from "./excerpt";
import type { Visit } from "./visit";

/** How long to wait for another keystroke before fetching the text of results, in milliseconds. */
const pause = 50;
const patience = 15_000;

const engine = new Engine(async (name) => {
  const options = { cache: "no-cache", signal: AbortSignal.timeout(patience) } as const;
  const response = await fetch(`${root}loremaster/search/${name}`, options);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
});

export class Panel {
  private readonly status = el("p", { class: "search-status", role: "status" });
  private readonly offers = el("p", { class: "search-offers" });
  private readonly more = el("button", { type: "button", class: "search-more", hidden: "" }, say("More results"));
  private readonly filters = {
    book: el("select", { "aria-label": say("Book"), hidden: "" }),
    kind: el("select", { "aria-label": say("Kind of result"), hidden: "" }),
  };
  private chosen = { book: "", kind: "" };
  /** How many results are wanted, once the reader has asked for more. */
  private count: number | undefined;
  private latest = 0;
  /** Settles when the results match what is typed. */
  settled: Promise<void> = Promise.resolve();

  /** changed is given the query of the search page that shows the same results. */
  constructor(
    readonly input: HTMLInputElement,
    readonly list: HTMLElement,
    private readonly game: string,
    private readonly changed: (query: URLSearchParams) => void,
  ) {
    list.before(el("div", { class: "search-bar" }, this.status, this.filters.book, this.filters.kind), this.offers);
    list.after(this.more);
    input.addEventListener("input", () => this.ask());
    for (const name of ["book", "kind"] as const) {
      this.filters[name].addEventListener("change", () => this.ask({ ...this.chosen, [name]: this.filters[name].value }));
    }
    this.more.addEventListener("click", async () => {
      const shown = list.childElementCount;
      await this.ask(this.chosen, shown + pageSize);
      list.querySelectorAll("a")[shown]?.focus();
    });
    for (const part of [input, this.offers, list]) part.addEventListener("keydown", (event) => this.move(event as KeyboardEvent));
    engine.open().catch(() => undefined); // a search reports the failure, if it lasts
  }

  /** Searches for what is typed. */
  ask(chosen = this.chosen, count?: number): Promise<void> {
    [this.chosen, this.count] = [chosen, count];
    const pairs = Object.entries({ q: this.input.value, ...chosen, game: this.game });
    this.changed(new URLSearchParams(pairs.filter(([, value]) => value.trim() !== "")));
    this.settled = this.search(++this.latest);
    return this.settled;
  }

  /** Describes what is shown, as the reader leaves by a link. */
  visit(scroll: number, followed = ""): Visit {
    return { text: this.input.value, ...this.chosen, count: this.list.childElementCount, followed, scroll };
  }

  /** Shows what a visit did, with the focus on the link that was followed. Scrolling is left to the caller. */
  async revisit({ text, book, kind, count, followed }: Visit): Promise<void> {
    this.input.value = text;
    await this.ask({ book, kind }, count || undefined);
    const link = this.links().find(({ href }) => href === followed);
    link?.focus({ preventScroll: true });
  }

  /** The links that the arrow keys move through. */
  links(): HTMLAnchorElement[] {
    return [...this.offers.querySelectorAll<HTMLAnchorElement>("a.button"), ...this.list.querySelectorAll("a")];
  }

  private async search(turn: number): Promise<void> {
    const text = this.input.value;
    if (text.trim() === "") return this.clear(say("Type a rule, a name or a question."));
    const stillWanted = async () => {
      if (turn > 1) await new Promise((resolve) => setTimeout(resolve, pause));
      return turn === this.latest;
    };
    const slow = setTimeout(() => turn === this.latest && this.status.replaceChildren(say("Searching…")), 300);
    try {
      const answer = await engine.search({ text, game: this.game, ...this.chosen, count: this.count, stillWanted });
      if (answer && turn === this.latest) this.show(answer, text);
    } catch {
      if (turn !== this.latest) return;
      this.clear(say("Part of the search index could not be loaded. Check your connection."));
      this.offers.append(this.action(say("Try again"), () => this.ask()));
    } finally {
      clearTimeout(slow);
    }
  }

  private clear(message: string): void {
    this.status.textContent = message;
    this.offers.replaceChildren(...rollOffer(this.input.value));
    this.list.replaceChildren();
    for (const control of [this.more, this.filters.book, this.filters.kind]) control.hidden = true;
  }

  private show(answer: Answer, text: string): void {
    const filtered = this.chosen.book !== "" || this.chosen.kind !== "";
    this.status.textContent = summary(answer, text, filtered);
    this.list.replaceChildren(...answer.results.map(item));
    this.more.hidden = answer.results.length >= answer.total;
    fill(this.filters.book, say("All books"), answer.books, this.chosen.book);
    fill(this.filters.kind, say("All kinds"), answer.kinds, this.chosen.kind);
    this.offers.replaceChildren(...rollOffer(text));
    if (answer.suggestions.length > 0) {
      this.offers.append(`${say("Did you mean")} `, ...answer.suggestions.map((words) => this.suggestion(words)));
    } else if (answer.total === 0 && filtered) {
      this.offers.append(this.action(say("Search everything"), () => this.ask({ book: "", kind: "" })));
    } else if (answer.total === 0 && answer.words > 0 && !asDice(text)) {
      const browse = el("a", { href: root }, say("browse the contents"));
      this.offers.append(...sayParts("Try other words, or {browse}", { browse }));
    }
  }

  private suggestion(words: string): HTMLElement {
    const link = el("a", { href: `${root}search/?${new URLSearchParams({ q: words })}` }, words);
    link.addEventListener("click", (event) => {
      event.preventDefault();
      this.input.value = words;
      this.input.focus();
      void this.ask();
    });
    return link;
  }

  private action(label: string, act: () => void): HTMLElement {
    return button(label, () => {
      this.input.focus();
      act();
    });
  }

  /** Arrows move between the box and the results, and typing goes back to the box. */
  private move(event: KeyboardEvent): void {
    if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    const stops: HTMLElement[] = [this.input, ...this.links()];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      stops[stops.indexOf(event.target as HTMLElement) + step]?.focus();
    } else if (event.target instanceof HTMLAnchorElement && (event.key.length === 1 || event.key === "Backspace")) {
      this.input.focus();
    }
  }
}

function summary({ total, words, shortened, absent, mended }: Answer, text: string, filtered: boolean): string {
  const quote = (typed: string) => say("“{text}”", { text: typed.length > 60 ? `${typed.slice(0, 60)}…` : typed });
  if (words === 0) return say("Search looks for words and numbers, and that has none.");
  const notes = shortened
    ? [say("The query is long, so only its start ({most} words at most) was used.", { most: mostWords })]
    : [];
  if (total === 0) {
    const query = quote(text.trim());
    const none = filtered
      ? say("No results for {query} with these filters.", { query })
      : say("No results for {query}.", { query });
    return [none, ...notes].join(" ");
  }
  const firstFew = (typed: string[], joint: string) => typed.slice(0, 3).map(quote).join(` ${joint} `);
  if (mended.length > 0) notes.unshift(say("These have words near {words}.", { words: firstFew(mended, say("and")) }));
  if (absent.length > 0) notes.unshift(say("None has {words}.", { words: firstFew(absent, say("or")) }));
  const number = total.toLocaleString(language);
  return [say("{number} {count:result|results}.", { number, count: total }), ...notes].join(" ");
}

function fill(menu: HTMLSelectElement, all: string, counts: Map<string, number>, chosen: string): void {
  const names = [...new Set([...counts.keys(), chosen])].filter((name) => name !== "").sort();
  menu.replaceChildren(new Option(all, ""), ...names.map((name) => new Option(`${name} (${counts.get(name) ?? 0})`, name)));
  menu.value = chosen;
  menu.hidden = names.length < 2 && chosen === "" && menu !== document.activeElement;
}

/** Offers to roll a query that looks like dice. The roll tool reads it, and points at any mistake. */
function rollOffer(text: string): HTMLElement[] {
  const expression = asDice(text);
  if (!expression) return [];
  const href = `${root}tools/roll/?dice=${encodeURIComponent(expression)}`;
  return [el("a", { class: "button primary", href }, say("Roll {dice}", { dice: expression }))];
}

function item(result: Result): HTMLElement {
  const part = (name: string, parts: Marked) => [
    el("span", { class: name }, ...parts.map((text, at) => (at % 2 ? el("mark", {}, text) : text))),
    " ",
  ];
  const link = el("a", { href: root + result.address }, ...part("found-title", result.title));
  if (result.nickname) link.append(...part("found-names", result.nickname));
  link.append(el("span", { class: "found-where" }, ...part("label", [result.label]), result.where), " ");
  link.append(...part("found-excerpt", result.excerpt));
  return el("li", {}, link);
}
