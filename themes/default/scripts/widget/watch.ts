// Notices a reader reaching for a widget. Until then a page loads none of their code.
import { button, closest, el, wantsNewTab } from "../dom";
import { say } from "../say";
import { reopenKept } from "./kept";

const load = () => import("./mount");

/** Starts a tool's page, and listens for embedded widgets and dice tables. */
export function watchWidgets(): void {
  reopenKept();
  for (const element of document.querySelectorAll<HTMLElement>(".widget[data-page], details.widget[open]")) start(element);
  document.addEventListener(
    "toggle",
    ({ target }) => {
      if (target instanceof HTMLDetailsElement && target.matches(".widget[open]")) start(target);
    },
    true,
  );
  document.addEventListener("click", (event) => {
    const link = closest<HTMLAnchorElement>(event, ".dice-table a.roll");
    if (!link || wantsNewTab(event)) return;
    event.preventDefault();
    load().then(
      ({ roll }) => roll(link),
      () => location.assign(link.href),
    );
  });
}

function start(element: HTMLElement): void {
  load()
    .then(({ mount }) => mount(element))
    .catch(() => {
      // A browser never fetches a failed script again for the same page.
      const retry = button(say("Try again"), () => location.reload());
      element.append(el("p", { class: "refusal", role: "alert" }, `${say("The tool could not be downloaded.")} `, retry));
    });
}
