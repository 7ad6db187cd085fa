// Looks for the lists and the cards of declared kinds.

export function watchLists(): void {
  for (const list of document.querySelectorAll<HTMLElement>(".list[data-list]")) {
    void import("./kind").then(({ enliven }) => enliven(list));
  }
  // A filtered list leads to the cards of just its own records.
  const wanted = new Set(new URLSearchParams(location.search).get("r")?.split(","));
  if (wanted.size === 0) return;
  for (const card of document.querySelectorAll<HTMLElement>("[data-deck] > [data-id]")) {
    card.hidden = !wanted.has(card.dataset.id ?? "");
  }
}
