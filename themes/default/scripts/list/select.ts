// Which lines of a list a filter keeps, and in what order.

/** One record of a list. Each of its values is under the name that the list's address gives that column. */
export interface Line {
  id: string;
  /** What a filter looks at: a number, or else the texts that a menu or typed words may match. */
  values: Record<string, number | string[] | undefined>;
  /** What it sorts by, where that is not its value. */
  order?: Record<string, number | undefined>;
}

/** How one parameter of the address narrows a list. */
export interface Filter {
  column: string;
  test: "words" | "is" | "min" | "max";
  value: string;
}

/** Lowercase, without accents, spaces or punctuation, so that "as7d" finds the AS7-D. Each line stays apart. */
export function fold(text: string): string {
  const plain = /^[ -~\n]*$/.test(text) ? text : text.normalize("NFKD");
  return plain.toLowerCase().replace(/[^\p{L}\p{N}\n]/gu, "");
}

const collator = new Intl.Collator(document.documentElement.lang || undefined, { numeric: true, sensitivity: "base" });

/** The lines of a list, which come in order of name. Whatever is worked out for one column is kept for the next filter. */
export class Lines<Each extends Line> {
  private readonly folded = new Map<string, string[]>();
  private readonly orders = new Map<string, number[]>();

  constructor(private readonly all: Each[]) {}

  /** The lines that pass every filter. They are sorted by a column, or backwards if that starts with a minus. */
  select(filters: Filter[], sort: string): Each[] {
    const tests = filters.map((filter) => this.testOf(filter));
    const found: Each[] = [];
    for (const index of this.order(sort)) {
      const line = this.all[index];
      if (line && tests.every((passes) => passes(line, index))) found.push(line);
    }
    return found;
  }

  /** The words of a column in each line, ready to search. */
  words(column: string): string[] {
    const folded = this.folded.get(column) ?? this.all.map((line) => fold(textsOf(line.values[column]).join("\n")));
    this.folded.set(column, folded);
    return folded;
  }

  private testOf({ column, test, value }: Filter): (line: Each, index: number) => boolean {
    switch (test) {
      case "min":
        return (line) => Number(line.values[column]) >= Number(value);
      case "max":
        return (line) => Number(line.values[column]) <= Number(value);
      case "is": {
        const wanted = value.toLowerCase();
        return (line) => textsOf(line.values[column]).some((text) => text.toLowerCase() === wanted);
      }
      case "words": {
        const typed = value.split(/\s+/).map(fold).filter(Boolean);
        const words = this.words(column);
        return (_, index) => typed.every((word) => words[index]?.includes(word));
      }
    }
  }

  private order(sort: string): number[] {
    const order = this.orders.get(sort) ?? this.sorted(sort.replace(/^-/, ""), sort.startsWith("-") ? -1 : 1);
    this.orders.set(sort, order);
    return order;
  }

  private sorted(column: string, sign: number): number[] {
    const indexes = this.all.map((_, index) => index);
    if (column === "name") return sign < 0 ? indexes.reverse() : indexes;
    const keys = this.all.map((line) => line.order?.[column] ?? sortKey(line.values[column]));
    const texts = [...new Set(keys.filter((key) => typeof key === "string"))].sort(collator.compare);
    const places = new Map(texts.map((text, place) => [text, place]));
    const ranks = keys.map((key) => (typeof key === "string" ? places.get(key) : key));
    // Blanks come last either way.
    const given = indexes.filter((index) => ranks[index] !== undefined);
    const blank = indexes.filter((index) => ranks[index] === undefined);
    return given.sort((a, b) => sign * ((ranks[a] ?? 0) - (ranks[b] ?? 0))).concat(blank);
  }
}

function textsOf(value: Line["values"][string]): string[] {
  if (typeof value === "number") return [String(value)];
  return Array.isArray(value) ? value : [];
}

function sortKey(value: Line["values"][string]): number | string | undefined {
  return typeof value === "number" ? value : textsOf(value).join(", ") || undefined;
}
