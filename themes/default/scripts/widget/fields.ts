// Reads parameters from the fields of rules/view/controls.go.
import type { Arg } from "../protocol";
import { say } from "../say";

export type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** The most bytes that a tool takes: tool.MaxQuery. */
const largestFile = 1 << 20;

export function isField(node: unknown): node is Field {
  return node instanceof HTMLInputElement || node instanceof HTMLSelectElement || node instanceof HTMLTextAreaElement;
}

export function isBox(field: Field): field is HTMLInputElement & { type: "checkbox" | "radio" } {
  return field.type === "checkbox" || field.type === "radio";
}

/** The named fields inside an element. */
export function fieldsOf(scope: Element): Field[] {
  return [...scope.querySelectorAll("[name]")].filter(isField);
}

/** The value that the tool gave a field. */
export function givenValue(field: Field): string {
  if (field instanceof HTMLSelectElement) {
    return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value ?? "";
  }
  return isBox(field) ? String(field.defaultChecked) : field.defaultValue;
}

/** The value that a field has now, in the form that givenValue has: "true" or "false" for a box. */
export function presentValue(field: Field): string {
  return isBox(field) ? String(field.checked) : field.value;
}

/** The fields in which the reader has put something other than what the tool gave them. */
export function editedFields(scope: Element): Field[] {
  return fieldsOf(scope).filter((field) => field.type !== "file" && presentValue(field) !== givenValue(field));
}

/** Returns one parameter for each name among the fields, in their order. They are read now, though a file's text comes later. */
export function readFields(fields: Field[]): Promise<Arg[]> {
  const byName = new Map(fields.map((field) => [field.name, field]));
  return Promise.all([...byName].map(async ([name, field]) => ({ name, value: await readField(field) })));
}

function readField(field: Field): string | Promise<string> {
  if (!(field instanceof HTMLInputElement)) return field.value;
  if (field.type === "file") {
    const file = field.files?.[0];
    // Choosing the same file again must count as a change.
    field.value = "";
    return file ? readFile(file) : "";
  }
  // A number box hides text that is not a number. The tool should refuse it, not take it for blank.
  if (field.validity.badInput) return "?";
  if (!isBox(field)) return field.value;
  const group = fieldsOf(field.closest("fieldset, form, .widget") ?? document.body).filter(({ name }) => name === field.name);
  const checked = group.filter((box) => isBox(box) && box.checked).map((box) => box.value);
  return checked.join(",") || (field.dataset.off ?? "");
}

/** Returns a file's text, however an editor saved it. */
export async function readFile(file: File): Promise<string> {
  if (file.size > largestFile)
    throw new Error(say("{file} is larger than the limit of {most} MB.", { file: file.name, most: largestFile >> 20 }));
  const bytes = new Uint8Array(await file.arrayBuffer());
  let text: string;
  try {
    text = new TextDecoder(markedEncoding(bytes), { fatal: true }).decode(bytes);
  } catch {
    text = new TextDecoder("windows-1252").decode(bytes);
  }
  if (!text) throw new Error(say("{file} is empty.", { file: file.name }));
  return text;
}

/** The encoding that a file's byte-order mark names. */
function markedEncoding([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  if (first === 0xfe && second === 0xff) return "utf-16be";
  return "utf-8";
}
