// Turns what a reader does to the controls of rules/view/controls.go into questions.
import { copy, download } from "../clipboard";
import { closest, reason, toast, wantsNewTab } from "../dom";
import type { Arg } from "../protocol";
import { say } from "../say";
import { editedFields, type Field, fieldsOf, isBox, isField, readFields, readFile } from "./fields";
import { listenToLongMenus } from "./long-menu";
import { param, readQuery } from "./query";
import { guardTaps, holdUntil } from "./taps";
import type { Widget } from "./widget";

/** How long a pause in typing is taken for a value, in milliseconds. */
const typingPause = 300;

/** Listens to every control that a widget has or will have. */
export function listen(widget: Widget): void {
  const { element } = widget;
  guardTaps();
  element.addEventListener("click", (event) => press(widget, event));
  element.addEventListener("submit", (event) => submit(widget, event));
  element.addEventListener("keydown", key);
  listenToFields(widget);
  listenToDrops(widget);
  listenToLongMenus(element);
}

function press(widget: Widget, event: MouseEvent): void {
  const pressable = "[data-set]:not(form), [data-redo], [data-copy], [data-download], [data-page] .permalink";
  const control = closest<HTMLElement | SVGElement>(event, pressable);
  if (!control) return;
  const { copy: copied, download: downloaded, filename = "answer.txt" } = control.dataset;
  const complain = (error: unknown) => toast(reason(error));
  takePendingEdits(widget, control);
  if (control.matches(".permalink")) copyPermalink(widget, event);
  else if (copied) copy(widget.export(copied)).catch(complain);
  else if (downloaded) widget.export(downloaded).then((text) => download(filename, text), complain);
  else if (control.matches("[data-redo]")) widget.redo();
  else widget.press(queryReader(control));
  holdUntil(widget.idle());
}

/** On a tool's own page the link would only load the same answer again. */
function copyPermalink(widget: Widget, event: MouseEvent): void {
  const link = widget.element.querySelector<HTMLElement>(".cite-answer [data-copy-text]")?.dataset.copyText;
  if (!link || wantsNewTab(event)) return;
  event.preventDefault();
  void copy(link, say("Copied the link"));
}

/** A form's fields hide its own properties of the same name, such as dataset, so this reads the attribute. */
function queryOf(control: Element): string {
  return control.getAttribute("data-set") ?? "";
}

/** Returns a function that reads a control's parameters, or nothing if it has since gone or been redrawn as another. */
function queryReader(control: Element): () => Arg[] | undefined {
  const purpose = () => param(queryOf(control), "do") || control.textContent;
  const pressed = purpose();
  return () => (control.isConnected && purpose() === pressed ? readQuery(queryOf(control)) : undefined);
}

function submit(widget: Widget, event: SubmitEvent): void {
  const form = event.target as HTMLFormElement;
  if (!form.matches(".tool-form, .action")) return;
  event.preventDefault();
  if (form.matches(".tool-form")) widget.submit();
  else if (form.matches("[data-instant]")) takeInstantForm(widget, form);
  else takeActionForm(widget, form);
  holdUntil(widget.idle());
}

function takeActionForm(widget: Widget, form: HTMLFormElement): void {
  takePendingEdits(widget, form);
  const readSettled = queryReader(form);
  const fields = readFields(fieldsOf(form));
  const read = () => {
    const settled = readSettled();
    return settled && fields.then((given) => [...settled, ...given]);
  };
  widget.press(read, () => HTMLFormElement.prototype.reset.call(form));
}

/** The instant forms whose present values are on their way to the tool. */
const beingTaken = new WeakSet<Element>();

function takeInstantForm(widget: Widget, form: Element): void {
  if (beingTaken.has(form)) return;
  beingTaken.add(form);
  const settled = readQuery(queryOf(form));
  widget.edit(readFields(fieldsOf(form)).then((given) => [...settled, ...given]));
  void widget.idle().then(() => beingTaken.delete(form));
}

/** A button acts on what is on the screen, though a field reports its change only when it loses the focus. */
function takePendingEdits(widget: Widget, control: Element): void {
  if (widget.typing?.isConnected) takeField(widget, widget.typing);
  // A value that is refused must not block the way back.
  if (["", "undo"].includes(param(queryOf(control), "do"))) return;
  for (const form of widget.result.querySelectorAll("form[data-instant]")) {
    if (editedFields(form).length > 0) takeInstantForm(widget, form);
  }
}

function takeField(widget: Widget, field: Field): void {
  if (field instanceof HTMLInputElement && field.type === "file") void giveFiles(widget, field, field.files);
  else if (widget.form.contains(field)) widget.change([field]);
  else widget.edit(readFields([field]));
}

/** The field that an event came from, if it acts as soon as it changes. */
function liveField(widget: Widget, { target }: Event): Field | undefined {
  if (!isField(target) || !target.name || target.closest("form.action")) return undefined;
  return widget.form.contains(target) || widget.result.contains(target) ? target : undefined;
}

function listenToFields(widget: Widget): void {
  let pause = 0;
  widget.element.addEventListener("input", (event) => {
    const instant = closest(event, "form[data-instant]");
    if (instant) beingTaken.delete(instant);
    const field = liveField(widget, event);
    if (!field || isBox(field) || field.type === "file" || field instanceof HTMLSelectElement) return;
    widget.typeIn(field);
    clearTimeout(pause);
    if (field.type === "range") widget.preview(field);
    else if (widget.form.contains(field)) pause = window.setTimeout(() => widget.preview(field), typingPause);
  });
  widget.element.addEventListener("change", (event) => {
    const instant = closest(event, "form[data-instant]");
    if (instant) takeInstantForm(widget, instant);
    const field = liveField(widget, event);
    if (!field) return;
    clearTimeout(pause);
    takeField(widget, field);
  });
}

function listenToDrops(widget: Widget): void {
  const { element } = widget;
  const target = (event: DragEvent) => {
    const box = element.querySelector<HTMLInputElement>("input[type=file][name]");
    if (!box || !event.dataTransfer?.types.includes("Files")) return undefined;
    event.preventDefault();
    return box;
  };
  element.addEventListener("dragover", (event) => element.classList.toggle("dropping", target(event) !== undefined));
  element.addEventListener("dragleave", () => element.classList.remove("dropping"));
  element.addEventListener("drop", (event) => {
    element.classList.remove("dropping");
    const box = target(event);
    if (box) void giveFiles(widget, box, event.dataTransfer?.files);
  });
}

/** Gives the tool one file at a time: every one if the box takes several, or else the first. */
async function giveFiles(widget: Widget, box: HTMLInputElement, chosen: FileList | null | undefined): Promise<void> {
  const files = [...(chosen ?? [])].slice(0, box.multiple ? undefined : 1);
  box.value = "";
  const refused = new Set(files);
  const give = (file: File) =>
    widget.act(
      readFile(file).then((value) => [{ name: box.name, value }]),
      () => refused.delete(file),
    );
  for (const file of files) give(file);
  await widget.idle();
  const [first] = refused;
  if (!first || files.length === 1) return;
  // The answer to a later file took the reason away.
  give(first);
  await widget.idle();
  toast(say("Not read: {files}", { files: [...refused].map(({ name }) => name).join(", ") }));
}

const arrows: Record<string, [number, number]> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Gives a shape in a drawing the keys of a button, and the cells of a grid the arrow keys. */
function key(event: KeyboardEvent): void {
  const cell = event.target;
  if (!(cell instanceof SVGElement || cell instanceof HTMLElement) || !cell.matches("[data-set]")) return;
  const step = arrows[event.key];
  const grid = cell.closest("[data-grid]");
  if (step && grid) {
    event.preventDefault();
    const [x, y] = [Number(cell.dataset.x) + step[0], Number(cell.dataset.y) + step[1]];
    const next = grid.querySelector<SVGElement>(`[data-x="${x}"][data-y="${y}"]`);
    if (!next) return;
    for (const stop of grid.querySelectorAll('[data-x][tabindex="0"]')) stop.setAttribute("tabindex", "-1");
    next.setAttribute("tabindex", "0");
    next.focus();
  } else if ((event.key === "Enter" || event.key === " ") && !cell.matches("button")) {
    event.preventDefault();
    cell.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  }
}
