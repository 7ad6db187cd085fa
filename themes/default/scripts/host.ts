// Makes up for a host that serves only files, as itch.io does, and for having no host at all.
// It is a classic script, apart from main.ts, since a browser runs no module from a disk.
import { closest, el } from "./dom";
import { say, sayParts } from "./say";
import { onlyFiles, reachable } from "./site";

/** It listens on the window, so the page's own listeners see each address as it was written. */
function nameFiles(event: Event): void {
  if (event.defaultPrevented) return;
  const link = closest(event, "a[href]");
  if (link instanceof HTMLAnchorElement && reachable(link.href) !== link.href) link.href = reachable(link.href);
  const form = event.type === "submit" ? closest(event, "form[action]") : null;
  form?.setAttribute("action", reachable(form.getAttribute("action") ?? ""));
}

function explainDisk(): void {
  const notice = el(
    "p",
    { class: "notice no-print", role: "status" },
    say("This page was opened straight from a disk, where a browser will not run its rollers, tools or search."),
    " ",
    ...sayParts("Open the site at its web address, or preview it with {command}.", {
      command: el("code", {}, "loremaster serve"),
    }),
  );
  document.querySelector("main")?.prepend(notice);
  for (const control of document.querySelectorAll("main form :is(input, select, textarea, button)")) {
    control.setAttribute("disabled", "");
  }
}

if (onlyFiles) {
  for (const type of ["click", "auxclick", "contextmenu", "submit"]) addEventListener(type, nameFiles);
}
if (location.protocol === "file:") explainDisk();
