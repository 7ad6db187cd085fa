// A record's Cite control. The build has written the quotes, so this only fetches and copies them.
import { copy } from "../clipboard";
import { button, el } from "../dom";
import { unpack } from "../parcels";
import { say } from "../say";
import { base, root } from "../site";

type Posts = Record<"markdown" | "discord" | "bbcode" | "text", string>;

export async function offerQuote(control: HTMLElement): Promise<void> {
  const plainLink = control.querySelector<HTMLAnchorElement>(":scope > a");
  if (!plainLink || plainLink.hidden) return;
  plainLink.hidden = true;
  const box = el("div", { class: "cite-box" });
  control.append(box);
  const link = (base || root) + plainLink.href.slice(root.length).replace("/index.html?", "/?");
  await fill(box, control, link);
}

async function fill(box: HTMLElement, control: HTMLElement, link: string): Promise<void> {
  const buttons = el("div", { class: "controls" }, el("button", { type: "button", "data-copy-text": link }, say("Copy link")));
  const status = el("p", { class: "muted", role: "status" }, say("Loading…"));
  box.replaceChildren(buttons, status);
  const posts = await fetchPosts(control);
  if (!posts) {
    const retry = button(say("Try again"), () => void fill(box, control, link));
    status.replaceChildren(say("The quote could not be loaded. Check your connection."), " ", retry);
    return;
  }
  // A site with no public address was built with links to this machine's default one.
  const post = (format: keyof Posts) => (base ? posts[format] : posts[format].replaceAll(builtFor(), root));
  buttons.append(
    button(say("Copy Markdown"), () => void copy(post("markdown"))),
    button(say("Copy for Discord"), () => void copy(post("discord"))),
    button(say("Copy BBCode"), () => void copy(post("bbcode"))),
    button(say("Copy plain text"), () => void copy(post("text"))),
  );
  status.replaceWith(el("div", { class: "quote", tabindex: "0" }, post("text")));
  if (!base) {
    const warning = say("This site has no public address (base_url), so the link is local: it may not work for anyone else.");
    buttons.after(el("p", { class: "notice" }, warning));
  }
}

function fetchPosts({ dataset }: HTMLElement): Promise<Posts | undefined> {
  return unpack<Posts>("quotes", Number(dataset.parcels), dataset.quote ?? "").catch(() => undefined);
}

/** The site's address as the build knew it. */
function builtFor(): string {
  const { address = root, root: wayUp = "./" } = document.documentElement.dataset;
  return new URL(wayUp, address).href;
}
