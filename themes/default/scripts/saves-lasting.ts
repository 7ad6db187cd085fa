// Browsers clear a site's storage by themselves. This asks them not to, and words the warning for those that still will.

import { say } from "./say";
import { recall, remember } from "./site";

/** What every player is told in the list of saves. */
export const clearingAdvice = [
  say("A browser may clear its saves, and Safari does after seven days without a visit to this site."),
  say("Export a file of any that matters."),
].join(" ");

const safariWarning = [
  say("Safari erases this save after seven days without a visit to this site."),
  say("Export a file to be safe, and import it after adding the site to your Home Screen, where saves last."),
].join(" ");

let asked = false;

/** Asks for storage that lasts, once a visit. Returns a warning the first time that a device is found to be at risk. */
export function askToLast(): string {
  if (asked) return "";
  asked = true;
  // A site on plain HTTP has no storage manager, and a refusal leaves things as they were.
  navigator.storage?.persist?.().catch(() => {});
  // Every browser on an iPhone is Safari's engine, and names Apple as its vendor.
  const atRisk = navigator.vendor.startsWith("Apple") && !matchMedia("(display-mode: standalone)").matches;
  if (!atRisk || recall("warned-of-safari")) return "";
  remember("warned-of-safari", "yes");
  return safariWarning;
}
