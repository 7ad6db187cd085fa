// Filters a list by the menus of a form: a menu named x keeps the items whose data-x has its value.
import { say } from "./say";

/** Starts filtering, from the choices in the page's address. */
export function filterBy(form: HTMLFormElement): void {
  const menus = [...form.querySelectorAll("select")];
  const linked = new URLSearchParams(location.search);
  for (const menu of menus) menu.value = linked.get(menu.name) ?? "";

  const apply = (): void => {
    const chosen = menus.filter((menu) => menu.value);
    let shown = 0;
    for (const group of document.querySelectorAll<HTMLElement>("[data-group]")) {
      const before = shown;
      for (const item of group.querySelectorAll("li")) {
        item.hidden = chosen.some((menu) => item.dataset[menu.name] !== menu.value);
        if (!item.hidden) shown++;
      }
      group.hidden = shown === before;
    }
    document
      .querySelector("[data-count]")
      ?.replaceChildren(shown ? say("{count} shown.", { count: shown }) : say("None matches."));
    const query = new URLSearchParams(chosen.map((menu) => [menu.name, menu.value])).toString();
    history.replaceState(null, "", location.pathname + (query && `?${query}`) + location.hash);
  };
  form.addEventListener("change", apply);
  apply();
}
