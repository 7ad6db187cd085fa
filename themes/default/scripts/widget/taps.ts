// One tap, one action. A second tap within a moment does nothing if either tap is on a control that changes a log or a save.
import { closest } from "../dom";

/** How long a second tap counts as a slip of the finger, in milliseconds. */
const moment = 500;

/** How far from the first a second tap may land and still be on the same spot, in CSS pixels. */
const reach = 24;

const controls = "button, a, summary, input, select, textarea, [data-set]:not(form)";

/** What is known of a tap. Its control may be redrawn as another before the next one. */
interface Tap {
  time: number;
  /** A key or a screen reader presses a control at no spot. */
  spot: { x: number; y: number } | undefined;
  control: Element | null;
  query: string;
  changes: boolean;
}

let last: Tap | undefined;

/** Whether the answer to the last tap is still awaited. On a slow phone that takes longer than the moment. */
let awaited = false;

/** Starts the guard. It covers the whole page, since anything may move under the finger. A second call does nothing. */
export function guardTaps(): void {
  document.addEventListener("click", screen, true);
  document.addEventListener("keydown", forgetOnKey, true);
  document.addEventListener("input", forgetOnInput, true);
}

function screen(event: MouseEvent): void {
  const tap = describe(event);
  if (last && isSlip(last, tap)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (tap.control) {
    last = tap;
    awaited = false;
  }
}

/** Prolongs the last tap's moment until this work is done. */
export function holdUntil(answered: Promise<void>): void {
  const tap = last;
  awaited = true;
  void answered.then(() => {
    if (last === tap) awaited = false;
  });
}

/** A reader who has filled in a field since the last tap means the next one. */
function forgetOnInput(event: Event): void {
  if (!closest(event, "[type=checkbox], [type=radio]")) last = undefined;
}

/** So does one who has moved the focus. */
function forgetOnKey({ key }: KeyboardEvent): void {
  if (key !== "Enter" && key !== " ") last = undefined;
}

function describe(event: MouseEvent): Tap {
  const control = closest<Element>(event, controls);
  const query = control?.closest("[data-set]")?.getAttribute("data-set") ?? "";
  const takesQuery = control?.matches("[data-set], [type=submit], [data-instant] [type=checkbox]") ?? false;
  const changesLog = takesQuery && /(^|&)(do|log)=/.test(query);
  return {
    time: event.timeStamp,
    spot: event.detail > 0 ? { x: event.clientX, y: event.clientY } : undefined,
    control,
    query,
    changes: changesLog || (control?.matches("[data-redo], [data-once]") ?? false),
  };
}

function isSlip(first: Tap, second: Tap): boolean {
  if (!first.changes && !second.changes) return false;
  if (second.time - first.time >= moment && !awaited) return false;
  if (second.control?.matches("[data-repeats]") && second.query === first.query) return false;
  if (second.control === first.control) return true;
  if (!first.spot || !second.spot) return first.changes && second.changes;
  return Math.hypot(second.spot.x - first.spot.x, second.spot.y - first.spot.y) <= reach;
}
