// Reads and changes the queries that rules/tool/link.go writes.
import type { Arg, State } from "../protocol";

/** The parameters of a query, in their order. */
export function readQuery(query: string): Arg[] {
  return [...new URLSearchParams(query)].map(([name, value]) => ({ name, value }));
}

/** One parameter's value, or "" if the query has none. */
export function param(query: string, name: string): string {
  return new URLSearchParams(query).get(name) ?? "";
}

/** The query without these parameters. The rest are spelt as they were. */
export function without(query: string, names: string[]): string {
  return filtered(query, (name) => !names.includes(name));
}

/** The query with only these parameters. */
export function only(query: string, names: string[]): string {
  return filtered(query, (name) => names.includes(name));
}

function filtered(query: string, keep: (name: string) => boolean): string {
  return query
    .split("&")
    .filter((pair) => keep(pair.split("=", 1).join()))
    .join("&");
}

/** A state as one query, secrets and all. */
export function joined({ query, secrets }: State): string {
  return secrets ? `${query}&${secrets}` : query;
}

/** A query's log without its closing Z, so that a log starts with every earlier state of itself. */
export function openLog(query: string): string {
  return param(query, "log").replace(/Z$/, "");
}

/** The query of a link to a tool. A long one is after the #. */
export function queryOf({ hash, search }: { hash: string; search: string }): string {
  return hash.startsWith("#?") ? hash.slice(2) : search.slice(1);
}
