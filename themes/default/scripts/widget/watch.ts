// Notices a reader reaching for a widget. Until then a page loads none of their code.
import { button, closest, el, wantsNewTab } from "../dom";
import { say } from "../say";
import { root } from "../site";
import { reopenKept } from "./kept";

/** Starts a tool's page, and listens for embedded widgets, dice tables and dice. */
export function watchWidgets(): void {
  reopenKept();
  const openFold = "details.widget[data-tool][open]";
  for (const element of document.querySelectorAll<HTMLElement>(`.widget[data-page], ${openFold}`)) start(element);
  document.addEventListener(
    "toggle",
    ({ target }) => {
      if (target instanceof HTMLDetailsElement && target.matches(openFold)) start(target);
    },
    true,
  );
  document.addEventListener("click", (event) => {
    const link = closest(event, "main a[href]");
    // A link in a drawing is of another class.
    if (!(link instanceof HTMLAnchorElement)) return;
    const onTable = link.matches(".dice-table > a.roll");
    if (wantsNewTab(event) || !(onTable || rollsInText(link))) return;
    event.preventDefault();
    import("./rolls").then(
      ({ rollTable, rollInText }) => (onTable ? rollTable(link) : rollInText(link)),
      () => location.assign(link.href),
    );
  });
}

/** A link that says more than its dice, such as that of a roll already made, is followed. */
function rollsInText(link: HTMLAnchorElement): boolean {
  const onlyDice = link.href.startsWith(root) && /^tools\/roll\/(index\.html)?\?dice=[^&#]+$/.test(link.href.slice(root.length));
  return (onlyDice || link.matches(".draw")) && !link.closest(".widget, #results");
}

function start(element: HTMLElement): void {
  import("./mount")
    .then(({ mount }) => mount(element))
    .catch(() => {
      // A browser never fetches a failed script again for the same page.
      const retry = button(say("Try again"), () => location.reload());
      element.append(el("p", { class: "refusal", role: "alert" }, `${say("The tool could not be downloaded.")} `, retry));
    });
}
