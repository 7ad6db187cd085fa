// Starts a tool on its own page, or in a fold of a chapter.
import { keepGame } from "../offline/game";
import { recall, remember } from "../site";
import { followHistory, showInAddressBar } from "./address";
import { listen } from "./controls";
import { keepDrafts } from "./drafts";
import { editedFields } from "./fields";
import { keptName } from "./kept";
import { addPeek } from "./peek";
import { joined, param, queryOf, without } from "./query";
import { secretsKeeper } from "./secrets";
import { Widget } from "./widget";

const widgets = new WeakMap<Element, Widget>();

/** Starts a tool's page or an embedded widget. */
export async function mount(element: HTMLElement): Promise<void> {
  if (widgets.has(element)) return;
  const widget = new Widget(element);
  listen(widget);
  widgets.set(element, widget);
  if ("page" in element.dataset) await openPage(widget);
  else openEmbedded(widget);
}

async function openPage(widget: Widget): Promise<void> {
  const linked = { query: queryOf(location), secrets: "" };
  const saved = "saved" in widget.element.dataset;
  if (linked.query || saved) widget.warmUp();
  if (saved) widget.element.setAttribute("aria-busy", "true");
  const keeper = saved ? (await import("../saves")).keeper(widget) : secretsKeeper(widget.tool);
  widget.element.removeAttribute("aria-busy");
  widget.onAnswer((state, answer, arrived) => {
    const query = keeper.keep(state, answer, arrived);
    // A posted link stays as it was posted while it has something to warn of.
    if (!(arrived && answer.notices)) showInAddressBar(query);
    // Whoever follows one has come for its answer, which on a phone is below the form.
    // A link that leaves facts open is for the form.
    const posted = new URLSearchParams(linked.query).has("rev") || answer.open.length === 0;
    // A tracker's form is folded or short, unless it has a button that rolls.
    const formIsInTheWay = !saved || widget.form.querySelector("[type=submit]") !== null;
    if (arrived && posted && linked.query && formIsInTheWay && scrollY === 0) widget.reveal();
  });

  followHistory(widget);

  if (saved) keepDrafts(widget);
  if (saved || "offline" in widget.element.dataset) keepGame(widget);

  addPeek(widget);

  const opening = keeper.opening(linked);
  const edited = editedFields(widget.form);
  if (opening.query || opening.secrets || !widget.form.querySelector("input, select, textarea, button")) widget.open(opening);
  else if (edited.length > 0 && !widget.form.querySelector("[type=submit]")) widget.change(edited);
  for (const reach of ["focusin", "pointerdown"]) widget.element.addEventListener(reach, () => widget.rehearse(), { once: true });
  // A quick reader is in the form before this script has arrived.
  if (widget.element.contains(document.activeElement)) widget.rehearse();
}

function openEmbedded(widget: Widget): void {
  const { element } = widget;
  // The answer has its own link to the tool's page.
  widget.onAnswer(() => element.querySelector(":scope > a, :scope > p")?.remove());
  // A fold has no address to hold its log, so the device does.
  widget.onAnswer((state, _answer, arrived) => {
    if (!arrived) remember(keptName(element), param(state.query, "log") && without(joined(state), ["rev"]));
  });
  widget.open({ query: recall(keptName(element)) || (element.dataset.query ?? ""), secrets: "" });
}
