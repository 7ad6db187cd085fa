import { button } from "../dom";
import { say } from "../say";
import type { Widget } from "./widget";

/** On a phone the answer may be below the form. Its headline then shows at the foot of the screen, and leads to it. */
export function addPeek(widget: Widget): void {
  const peek = button("", () => widget.result.scrollIntoView());
  peek.className = "peek";
  peek.hidden = true;
  widget.element.append(peek);
  let below = false;
  const update = () => {
    const headline = widget.result.querySelector(".headline")?.textContent ?? "";
    peek.dataset.headline = headline;
    peek.ariaLabel = say("Go to the answer");
    peek.hidden = !below || !headline;
  };
  // The margin leaves "below the screen" as the only way not to intersect.
  const watcher = new IntersectionObserver(
    (entries) => {
      below = entries.at(-1)?.isIntersecting === false;
      update();
    },
    { rootMargin: "1000000px 0px -48px" },
  );
  watcher.observe(widget.result);
  widget.onAnswer(update);
  widget.onCleared = update;
}
