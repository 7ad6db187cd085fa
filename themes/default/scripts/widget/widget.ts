import { reason } from "../dom";
import { ask, warmUp } from "../engine";
import type { Answer, Arg, Reply, State } from "../protocol";
import { say } from "../say";
import { editedFields, type Field, readFields } from "./fields";
import { Panel } from "./panel";
import { joined, param, readQuery } from "./query";
import { Undone } from "./undone";
import { showWhileWaiting } from "./waiting";

/** Keeps the state of a tool's page from one visit to the next. */
export interface Keeper {
  /** Chooses the state to open with, given that of the page's address. An empty one shows the form and waits. */
  opening(linked: State): State;
  /** Is told of every answer, and returns the query for the address bar. */
  keep(state: State, answer: Answer, arrived: boolean): string;
}

/** `arrived` is set when the answer is to a link or a save as it stood, and not to a change. */
type Listener = (state: State, answer: Answer, arrived: boolean) => void;

type Args = Arg[] | Promise<Arg[]>;

/** One thing that the reader did. */
interface Move {
  /**
   * It decides what a refusal does. That of a link or of the form takes the answer away,
   * that of an action leaves all as it was, and that of half-typed text is not shown.
   */
  from: "link" | "form" | "button" | "action" | "typing";
  state?: State;
  /** A function is called when the move's turn comes, and calls the move off by returning nothing. */
  set?: Args | (() => Args | undefined);
  /** `set` is what the reader has put in fields. */
  edited?: boolean;
  /** Called if the tool had nothing to say against it. */
  accepted?: (() => void) | undefined;
}

/** A running tool. It knows nothing of any one tool: it lays parameters over the last ones and asks again. */
export class Widget extends Panel {
  readonly tool = this.element.dataset.tool ?? "";
  state: State = { query: this.element.dataset.query ?? "", secrets: "" };
  /** Called when a refusal takes the answer away. */
  onCleared = () => {};
  /** The parameters that choose only what is on show. They are known from the first answer on. */
  viewOnly: string[] = [];
  private readonly fixed = readQuery(this.state.query).map(({ name }) => name);
  private readonly listeners: Listener[] = [];
  private readonly undone = new Undone();
  private queue = Promise.resolve();
  private queued = 0;
  private editsQueued = 0;
  private editRefused = false;
  /** The edits that the tool has taken since the form was last drawn. */
  private readonly taken = new Map<string, string>();
  private seedTyped = false;
  private rehearsed = false;

  onAnswer(listener: Listener): void {
    this.listeners.push(listener);
  }

  /** Starts the downloads that the first answer needs. */
  warmUp(): void {
    warmUp(this.element.dataset.reads?.match(/\S+/g) ?? [], this.tool);
  }

  /** Answers once unseen, so that the records are read and the code compiled by the time the reader asks. */
  rehearse(): void {
    if (this.rehearsed || this.queued > 0 || this.result.hasChildNodes()) return;
    this.rehearsed = true;
    this.warmUp();
    // The reader's own question will meet any failure again, and report it.
    ask({ tool: this.tool, query: "" }).catch(() => {});
  }

  /** Answers a link or a save, in place of the present state. */
  open(state: State): void {
    this.seedTyped = false;
    this.play({ from: "link", state });
  }

  /** Notes that the reader is typing in a field. */
  typeIn(field: Field): void {
    this.typing = field;
    if (field.name === "seed") this.seedTyped = field.value !== "";
  }

  /** Follows a field that is still being typed in, once there is an answer to keep up to date. */
  preview(field: Field): void {
    if (this.typing !== field || !this.result.hasChildNodes()) return;
    this.play({ from: "typing", set: readFields([field]), edited: true });
  }

  /** Takes the form's changes, with those of these fields last. The seed stays, so the dice lie as they fell. */
  change(fields: Field[]): void {
    const earlier = editedFields(this.form).filter((field) => !fields.some(({ name }) => name === field.name));
    this.play({ from: "form", set: this.untaken([...earlier, ...fields]), edited: true });
  }

  /** Presses the form's button, which picks a new seed unless the reader typed one. */
  submit(): void {
    this.play({ from: "button", set: this.untaken(editedFields(this.form)), edited: true });
  }

  /** Lays parameters over the present ones. */
  act(set: Args, accepted?: () => void): void {
    this.play({ from: "action", set, accepted });
  }

  /** Takes a change to fields in the answer. */
  edit(set: Args): void {
    this.play({ from: "action", set, edited: true });
  }

  /**
   * Takes a press on a control in the answer. Edits that are still on their way will redraw the control,
   * so it is then read once they have, and not at all if one of them is refused.
   */
  press(read: () => Args | undefined, accepted?: () => void): void {
    const afterEdits = () => (this.editRefused ? undefined : read());
    const set = this.editsQueued > 0 ? afterEdits : read();
    if (set) this.play({ from: "action", set, accepted });
  }

  /** Brings back what was last undone. */
  redo(): void {
    this.play({ from: "action", set: () => this.undone.latest() });
  }

  /** Waits until every move so far is answered. */
  idle(): Promise<void> {
    return this.queue;
  }

  /** Returns the answer in one of its tool's formats. */
  async export(format: string): Promise<string> {
    await this.queue;
    const reply = await ask({ tool: this.tool, query: joined(this.state), format });
    if (reply.refusal) throw new Error(refusalText(reply));
    return reply.export;
  }

  /** Reads fields now. At their turn it leaves out what an earlier move has given, which a new subject may have dropped. */
  private untaken(fields: Field[]): () => Args {
    const read = readFields(fields);
    return async () => (await read).filter(({ name, value }) => this.taken.get(name) !== value);
  }

  /** Moves are answered in turn, each from the state that the last one left. */
  private play(move: Move): void {
    if (move.from !== "typing" && move.from !== "link") this.typing = undefined;
    this.warmUp();
    this.queued++;
    if (move.edited) this.editsQueued++;
    this.element.setAttribute("aria-busy", "true");
    this.queue = this.queue
      .then(() => this.answer(move))
      .catch((error) => this.showFailure(reason(error)))
      .then(() => this.finish(move));
  }

  private finish(move: Move): void {
    this.queued--;
    if (move.edited) this.editsQueued--;
    if (this.queued === 0) {
      this.element.removeAttribute("aria-busy");
      this.taken.clear();
    }
    this.announce(move.from === "action");
    if (move.from === "button") this.reveal();
  }

  private async answer(move: Move): Promise<void> {
    this.state = move.state ?? this.state;
    const given = await (typeof move.set === "function" ? move.set() : (move.set ?? []));
    if (!given) return;
    const edited = move.edited ?? false;
    const set = [...this.dropped(move), ...given];
    const endWait = this.result.hasChildNodes() ? undefined : showWhileWaiting(this, move.state?.query ?? "");
    let reply: Reply;
    try {
      reply = await ask({ tool: this.tool, query: joined(this.state), set, edited, fixed: this.fixed });
    } catch (error) {
      this.editRefused = edited;
      this.showFailure(say("The tool cannot run: {reason}.", { reason: reason(error) }), () => this.play(move));
      return;
    } finally {
      endWait?.();
    }
    if (edited) this.editRefused = !reply.answer;
    if (move.from === "form" && !reply.param) {
      for (const { name, value } of given) this.taken.set(name, value);
    }
    this.show(move, reply);
  }

  /** The parameters that a move removes. A link's rev speaks only for the question that was posted. */
  private dropped({ from }: Move): Arg[] {
    if (from === "link") return [];
    const reseed = from === "button" && !this.seedTyped && param(this.state.query, "seed") !== "";
    return readQuery(reseed ? "rev=&seed=" : "rev=");
  }

  private show(move: Move, reply: Reply): void {
    const { answer, query, secrets } = reply;
    if (!answer && move.from === "typing") return;
    this.showRefusal(reply);
    if (!answer && move.from === "action") return;
    if (move.from === "action") this.undone.follow(this.state, reply);
    else if (move.from === "link" || param(query, "log") !== param(this.state.query, "log")) this.undone.clear();
    this.state = { query, secrets };
    this.viewOnly = reply.viewOnly ?? this.viewOnly;
    const { top } = this.result.getBoundingClientRect();
    // The form already shows the reader's later moves.
    if (this.queued === 1 || !this.form.hasChildNodes()) this.showForm(reply);
    // An action may fold the form away, which must not pull the answer from under the reader's finger.
    if (move.from === "action" && top < innerHeight) scrollBy(0, this.result.getBoundingClientRect().top - top);
    const showResult = () => this.showResult(reply, this.undone.latest() !== undefined);
    if (move.from === "action") this.following(showResult);
    else showResult();
    if (!answer) {
      this.onCleared();
      return;
    }
    if (!answer.notices) move.accepted?.();
    for (const listener of this.listeners) listener(this.state, answer, move.from === "link");
  }
}

/** A reply's refusal or failure as plain text. */
export function refusalText({ refusal, failure }: Reply): string {
  return failure || new DOMParser().parseFromString(refusal, "text/html").body.textContent;
}
