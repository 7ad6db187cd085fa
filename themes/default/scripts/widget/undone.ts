import type { Arg, State } from "../protocol";
import { openLog, param, readQuery } from "./query";

/** The states that Undo has left behind, for Redo. Any other change to the log forgets them. */
export class Undone {
  private states: State[] = [];

  /** Takes note of what an action did to the log. */
  follow(before: State, after: State): void {
    const oldLog = openLog(before.query);
    const newLog = openLog(after.query);
    if (newLog === oldLog) return;
    const latest = this.states.at(-1);
    if (oldLog.startsWith(newLog)) this.states.push(before);
    else if (latest && openLog(latest.query) === newLog) this.states.pop();
    else this.clear();
  }

  clear(): void {
    this.states = [];
  }

  /** The parameters that bring back the last state undone, with its dice as they fell. */
  latest(): Arg[] | undefined {
    const state = this.states.at(-1);
    if (!state) return undefined;
    const game = ["log", "seed"].map((name) => ({ name, value: param(state.query, name) }));
    return [...game, ...readQuery(state.secrets)];
  }
}
