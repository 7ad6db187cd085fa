// Opens the site's contents from the masthead's button, and keeps the reader's place in them in view.
export function watchSiteContents(): void {
  const contents = document.querySelector<HTMLElement>("nav#site-contents");
  const button = document.querySelector<HTMLElement>(".menu-button");
  if (!contents) return;

  const showPlace = () => {
    const place = contents.querySelector<HTMLElement>("[aria-current]");
    if (place) contents.scrollTop = place.offsetTop - contents.clientHeight / 2;
  };
  const isOpen = () => contents.classList.contains("open");
  const setOpen = (open: boolean) => {
    contents.classList.toggle("open", open);
    button?.setAttribute("aria-expanded", String(open));
    // The page under the menu takes neither taps nor the focus.
    for (const covered of document.querySelectorAll<HTMLElement>(".frame, .colophon")) covered.inert = open;
    if (open) showPlace();
  };

  requestAnimationFrame(showPlace);
  button?.setAttribute("aria-expanded", "false");
  button?.addEventListener("click", (event) => {
    event.preventDefault();
    setOpen(!isOpen());
  });
  // It is a link, so that it works without a script, but is announced as a button.
  button?.addEventListener("keydown", (event) => {
    if (event.key !== " ") return;
    event.preventDefault();
    setOpen(!isOpen());
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !isOpen()) return;
    setOpen(false);
    button?.focus();
  });
  // Coming Back shows the page, not the menu that led away from it.
  addEventListener("pagehide", () => setOpen(false));
  matchMedia("(width >= 64rem)").addEventListener("change", () => setOpen(false));
}
