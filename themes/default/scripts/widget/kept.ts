// A tool in a fold keeps its log on the device, under the page and the question that it starts from.
import { recall } from "../site";

/** The name under which an embedded widget's state is kept. */
export function keptName({ dataset }: HTMLElement): string {
  return `embedded:${location.pathname.replace(/index\.html$/, "")}:${dataset.tool}?${dataset.query}`;
}

/** After a reload or the Back button, opens each fold that has a game in it. */
export function reopenKept(): void {
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (visit?.type === "navigate") return;
  for (const fold of document.querySelectorAll<HTMLDetailsElement>("details.widget")) {
    if (recall(keptName(fold))) fold.open = true;
  }
}
