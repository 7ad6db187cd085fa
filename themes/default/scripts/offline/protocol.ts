// What a page and the service worker say to each other.

/** Each errand is answered with a Status. */
export type Errand =
  | { do: "report" }
  /** Store what the page loaded before the worker was there. */
  | { do: "adopt"; urls: string[] }
  /** Store the tools and these pages, and with `hold`, keep the game at this URL on its present rules. */
  | { do: "keep game"; urls: string[]; hold?: { url: string; renew: boolean } }
  | { do: "release"; url: string }
  | { do: "keep all" }
  | { do: "remove" };

export interface Status {
  /** Whether the whole site is stored. */
  kept: "no" | "partly" | "yes";
  /** The size of the whole site, or 0 if the host has not said. */
  bytes: number;
  /** How far the storing has come, from 0 to 1, while it runs. */
  progress: number | undefined;
  /** Why it last stopped short. */
  trouble: string;
  /** Whether a newer build than the page's has been published. */
  outdated: boolean;
  /** Whether the host answered when it was last asked. A worker of the first release does not say. */
  reachable?: boolean;
}

/** The status of a response that is withheld, as it is of a newer build than the page. The page is sent a message too. */
export const conflict = 409;
