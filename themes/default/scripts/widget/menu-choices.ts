// Finds the choices of a menu that fit what a reader has typed.
import { fold } from "../list/select";

export interface Choice {
  value: string;
  label: string;
  /** The heading that it stands under, or "". */
  group: string;
}

interface Indexed {
  choice: Choice;
  /** Its label alone, and then with its heading and its id, all folded. */
  name: string;
  everything: string;
  words: string[];
}

function wordsOf(text: string): string[] {
  return text
    .split(/[\s,-]+/)
    .map(fold)
    .filter(Boolean);
}

/** Reads a menu's choices, without the spaces that indent them. */
export function choicesOf(menu: HTMLSelectElement): Choice[] {
  return [...menu.options].map((option) => ({
    value: option.value,
    label: (option.textContent ?? "").trim(),
    group: option.closest("optgroup")?.getAttribute("label") ?? "",
  }));
}

function indexed(choice: Choice): Indexed {
  // In a menu that adds to a list, a value is the whole list with this choice last.
  const id = choice.value.slice(choice.value.lastIndexOf(",") + 1);
  const known = [choice.label, choice.group, id];
  return { choice, name: fold(choice.label), everything: fold(known.join("\n")), words: wordsOf(known.join(" ")) };
}

/** How well a choice fits, where 0 is best: its name, its name's start, whole words, the starts of words, or anywhere. */
function misfit({ name, words }: Indexed, typed: string[]): number {
  const whole = typed.join("");
  const tests = [
    name === whole,
    name.startsWith(whole),
    typed.every((word) => words.includes(word)),
    typed.every((word) => words.some((own) => own.startsWith(word))),
    true,
  ];
  return tests.indexOf(true);
}

/** Returns a search of these choices. It gives those that have every typed word, best first and otherwise in order. */
export function searchOf(choices: Choice[]): (text: string) => Choice[] {
  const all = choices.map(indexed);
  return (text) => {
    const typed = wordsOf(text);
    if (typed.length === 0) return choices;
    return all
      .filter(({ everything }) => typed.every((word) => everything.includes(word)))
      .map((each) => ({ choice: each.choice, misfit: misfit(each, typed) }))
      .sort((a, b) => a.misfit - b.misfit)
      .map(({ choice }) => choice);
  };
}
