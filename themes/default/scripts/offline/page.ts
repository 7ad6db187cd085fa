// A page's side of offline reading. It is loaded once the page has all that it needs.
import { button, el } from "../dom";
import { say } from "../say";
import { previewing, send, supported } from "./client";
import { KeepControl } from "./control";

export function start(): void {
  const element = document.querySelector<HTMLElement>(".keep-offline");
  const control = element && new KeepControl(element);
  if (!supported || previewing) return;
  const check = () =>
    send({ do: "report" }).then(
      (status) => {
        control?.show(status);
        if (status.outdated) offerUpdate();
      },
      () => {}, // A private window has no service workers, and reads as well without.
    );
  // A linked answer has the device to itself first.
  const headStart = location.search && document.querySelector(".widget[data-page]") ? 1000 : 0;
  setTimeout(() => check().then(handOver), headStart);
  addEventListener("online", check);
  navigator.serviceWorker.addEventListener("message", offerUpdate);
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) void check();
  });
}

/** On a first visit the page came without the worker, which must be told what to store. */
function handOver(): void {
  const adopt = (entries: PerformanceEntry[]) => {
    const urls = entries.filter((entry) => !(entry as PerformanceResourceTiming).workerStart).map(({ name }) => name);
    if (urls.length > 0) send({ do: "adopt", urls }).catch(() => {});
  };
  adopt(performance.getEntriesByType("navigation"));
  new PerformanceObserver((list) => adopt(list.getEntries())).observe({ type: "resource", buffered: true });
}

function offerUpdate(): void {
  if (document.querySelector(".update-offer")) return;
  const inGame = document.querySelector(".widget[data-saved]") !== null;
  const update = () =>
    send({ do: "release", url: location.href }).finally(() => location.replace(location.href.replace(/#.*/, "")));
  const offer = el(
    "aside",
    { class: "update-offer no-print", "aria-label": say("Update") },
    el(
      "p",
      { role: "status" },
      say("A new version of these rules is out.") + (inGame ? ` ${say("This game keeps the one that it began with.")}` : ""),
    ),
    button(say("Update now"), update),
    button(say("Later"), () => offer.toggleAttribute("hidden")),
  );
  document.body.append(offer);
}
