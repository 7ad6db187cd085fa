import { recall, remember } from "../site";
import { param } from "./query";
import type { Keeper } from "./widget";

/** Keeps a tool's Secret parameters on this device. A game is known by its seed, which every link to it shares. */
export function secretsKeeper(tool: string): Keeper {
  const name = (query: string) => `secrets:${tool}:${param(query, "seed")}`;
  return {
    opening: ({ query }) => ({ query, secrets: query && recall(name(query)) }),
    keep({ query, secrets }) {
      remember(name(query), secrets);
      return query;
    },
  };
}
