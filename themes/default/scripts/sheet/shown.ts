// Which sheet the page shows: the reader's own, which is on the device, or that of someone's link, which is in the address.
import { reachable, root } from "../site";
import { address, readKeys, save, saved } from "./selection";

export interface Shown {
  keys: string[];
  mine: boolean;
}

/**
 * The address always holds the selection, to print and to share. So the entry in the history notes whose sheet it is:
 * after Back or a reload, the reader's own is still theirs, however it has changed since.
 */
export function shown(): Shown {
  const linked = new URLSearchParams(location.search).get("r");
  const own = saved();
  const mine = linked === null || (history.state?.mySheet ?? String(readKeys(linked)) === String(own));
  return { keys: mine ? own : readKeys(linked ?? ""), mine };
}

export function showInAddressBar({ keys, mine }: Shown): void {
  history.replaceState({ mySheet: mine }, "", reachable(root + address(keys)) + location.hash);
}

/** Changes the sheet that is shown, as it stands now. Someone's link never changes the reader's own. */
export function change(edit: (keys: string[]) => string[]): void {
  const { keys, mine } = shown();
  const edited = [...new Set(edit(keys))];
  if (mine) save(edited);
  showInAddressBar({ keys: edited, mine });
}

/** Goes on to the reader's own sheet. What is shown now stays a step back in the history, as a link. */
export function leaveForOwn(): void {
  showInAddressBar({ keys: shown().keys, mine: false });
  history.pushState({ mySheet: true }, "", reachable(root + address([])));
}
