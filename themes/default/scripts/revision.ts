// Tells a reader who follows a cited link that the rule has changed since, and how.
import { el, fetchPage } from "./dom";
import { say } from "./say";
import { root } from "./site";

/** Shows the notice. `cited` is the link's revision, which is not the page's. */
export async function showChange(cited: string): Promise<void> {
  const title = el("p", {}, el("strong", {}, say("This rule has changed since it was cited.")));
  const notice = el("section", { class: "notice changed-since", role: "status" }, title);
  document.querySelector("main")?.prepend(notice);
  const history = document.querySelector<HTMLAnchorElement>("a[data-history]");
  try {
    const since = history && (await fetchPage(history.href)).getElementById(`rev-${cited}`);
    const difference = since?.querySelector(".difference");
    if (difference) {
      title.append(" ", say("Struck words are gone, and underlined words are new."));
      notice.append(difference);
    } else {
      title.append(" ", say("The wording that was cited is not on record, so compare the quote with today's, below."));
    }
  } catch {
    title.append(" ", say("The earlier wording could not be fetched. Today's is below."));
  }
}

/** Leads from a tool's link to each retired record that its values name, since the tool no longer knows them. */
export function showRetired(box: HTMLElement, values: string[]): void {
  const named = values.flatMap((value) => value.split(","));
  for (const id of box.dataset.retired?.trim().split(" ") ?? []) {
    if (!named.includes(id)) continue;
    const link = el("a", { href: `${root}r/${id}/` }, say("See why, and its last wording"));
    box.append(
      el(
        "p",
        { class: "notice" },
        say("This link uses “{id}”, which is retired, so its answer cannot be repeated.", { id }),
        " ",
        link,
        ".",
      ),
    );
  }
}
