// Phrases in the site's language. Write the English in double quotes, straight inside the call: the build
// puts its translation in its place. The braces are those of rules/words.

/** The code of the site's language, such as "de". */
export const language = typeof LANGUAGE === "string" ? LANGUAGE : "en";

const slot = /\{([a-z]+)(?::([^}]*))?\}/g;

/** Chooses among a word's forms. If they are not as many as the language has, the phrase is still in English. */
function formFor(count: number, forms: string[]): string {
  let at = count === 1 ? 0 : forms.length - 1;
  if (typeof PLURAL_FORMS === "number" && forms.length === PLURAL_FORMS && Number.isInteger(count)) {
    at = Number(PLURALS[count < 100 ? count : 100 + (count % 100)]);
  }
  return forms[at] ?? "";
}

/** `say` for values that are elements, such as links: the wording in pieces, with the values between them. */
export function sayParts<Value>(phrase: string, values: Record<string, Value | string | number>): (Value | string)[] {
  const shown = phrase.replace(/\{#.*\}$/, "");
  const parts: (Value | string)[] = [];
  let end = 0;
  for (const match of shown.matchAll(slot)) {
    const [whole, name = "", forms] = match;
    const value = values[name] ?? whole;
    parts.push(shown.slice(end, match.index));
    if (forms !== undefined) parts.push(formFor(Math.abs(Number(value)), forms.split("|")));
    else parts.push(typeof value === "number" ? String(value) : value);
    end = match.index + whole.length;
  }
  return [...parts, shown.slice(end)];
}

/** A phrase with its values filled in. */
export function say(phrase: string, values: Record<string, string | number> = {}): string {
  return sayParts(phrase, values).join("");
}
