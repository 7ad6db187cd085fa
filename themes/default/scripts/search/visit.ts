// Keeps a search with its entry in the browser's history, so that Back returns to the results.

/** What the reader had before them. */
export interface Visit {
  text: string;
  book: string;
  kind: string;
  /** How many results were shown, and the address of the one that was followed. */
  count: number;
  followed: string;
  scroll: number;
}

export function lastVisit(): Visit | undefined {
  return (history.state as { search?: Visit } | null)?.search;
}

/** Keeps a visit, or forgets the last. url is the entry's new address, if it has one. */
export function keepVisit(visit: Visit | undefined, url?: string): void {
  // Safari refuses a flood of changes, and the results matter more than the history.
  try {
    history.replaceState({ ...history.state, search: visit }, "", url);
  } catch {}
}
