// Notices a reader opening a record's Cite control. Until then a page loads none of its code, and no quote.
export function watchCitations(): void {
  // If the script cannot be had, the control keeps its plain link.
  const fill = (control: HTMLElement) => import("./control").then(({ offerQuote }) => offerQuote(control), console.warn);
  for (const control of document.querySelectorAll<HTMLElement>("details[data-quote][open]")) void fill(control);
  document.addEventListener(
    "toggle",
    ({ target }) => {
      if (target instanceof HTMLDetailsElement && target.matches("[data-quote][open]")) void fill(target);
    },
    true,
  );
}
