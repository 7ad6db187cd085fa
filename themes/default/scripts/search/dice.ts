// Tells a query that is dice from one that is words, without fetching the module that can read it.
const die = /(?<![\d.])(?:[1-9]\d{0,2})?\s*[dw]\s*(?:%|f|00|[2-9]|[1-9]\d{1,3})(?!\d)/gi;
const notation = /max|min|k[hl]?|d[hl]|ro?|[\d\s!<>=≥≤+\-−–*x×/(),]/gi;

/** Returns the expression in a query such as "roll 4d6kh3", or "" if the query is anything else. */
export function asDice(query: string): string {
  const text = query.trim().replace(/^roll\s+/i, "");
  const rest = text.replace(die, " ");
  if (rest === text || rest.replace(notation, "") !== "" || /^[dw]f$/i.test(text)) return "";
  // A link typed by hand turns the plus of 2D6+1 into a space.
  const joined = text.replace(/(?<=[dw]\s*\d+)\s+(?=\d)/gi, "+").replace(/\s+/g, "");
  return joined.replace(/[dw](?=[\d%])|[dw]f/gi, (letters) => letters.toUpperCase()).replace(/[−–]/g, "-");
}
