// What the page and the module say to each other. The other side is cmd/widget/responder.go.

/** A parameter. An empty value removes it. */
export interface Arg {
  name: string;
  value: string;
}

export interface Question {
  tool: string;
  query: string;
  /** What the reader has just given, laid over the query. */
  set?: Arg[];
  /** `set` comes from fields, so a new subject in it drops what belonged to the last one. */
  edited?: boolean;
  /** Parameters to leave out of the form. */
  fixed?: string[];
  /** Asks for an export in place of HTML, or with "json" for the answer alone. */
  format?: string;
}

/** The same as `loremaster run --json` prints. */
export interface Answer {
  /** The facts not given that could change the result. */
  open: string[];
  tool: string;
  link: string;
  result: unknown;
  notices?: string[];
  changed?: boolean;
  damaged?: boolean;
}

/** Where a tool stands: the query of its link, and that of the parameters that stay on this device. */
export interface State {
  query: string;
  secrets: string;
}

/** Holds an answer, an export, a refusal or a failure. Form, view, cite and refusal are HTML. */
export interface Reply extends State {
  answer?: Answer;
  /** The parameters that choose only what is on show. */
  viewOnly?: string[];
  form: string;
  view: string;
  cite: string;
  export: string;
  refusal: string;
  /** The parameter that the refusal blames. */
  param: string;
  /** Why the tool could not run. Asking again may work. */
  failure: string;
}

/** A message to the worker: the module to run, a question as JSON, or the records that it needs. */
export type Order = { module: Blob } | { question: string } | { records: string };

/** A message from the worker: a reply as JSON, a kind of record that it needs, or why the module stopped. */
export type Report = { reply: string } | { need: string } | { stopped: string };
