// Searches a long menu of rules/tool/longmenu.go, from its button or by typing on it. The menu itself keeps the value.
import { button, closest, el } from "../dom";
import { say } from "../say";
import { type Choice, choicesOf, searchOf } from "./menu-choices";

/** The most choices drawn at once, so that a menu of thousands follows the typing. */
const mostShown = 50;

/** Listens for every long menu that a widget has or will have. */
export function listenToLongMenus(widget: HTMLElement): void {
  widget.addEventListener("click", (event) => {
    const menu = closest(event, ".long-menu > button")?.parentElement?.querySelector("select");
    if (menu) new MenuSearch(menu).open("");
  });
  widget.addEventListener("keydown", (event) => {
    const menu = closest<HTMLSelectElement>(event, ".long-menu select");
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (!menu || isShortcut || !/^[\p{L}\p{N}]$/u.test(event.key)) return;
    event.preventDefault();
    new MenuSearch(menu).open(event.key);
  });
}

/** A dialog with a search box and the choices that fit it. The focus stays in the box, and the arrow keys move among them. */
class MenuSearch {
  private readonly dialog: HTMLDialogElement;
  private readonly box: HTMLInputElement;
  private readonly list: HTMLElement;
  private readonly status = el("p", { class: "small muted", role: "status" });
  private readonly search: (text: string) => Choice[];
  private shown: Choice[] = [];
  private active = 0;

  constructor(private readonly menu: HTMLSelectElement) {
    const label = menu.closest("label")?.querySelector("span")?.textContent ?? "";
    const purpose = say("Search: {field}", { field: label });
    this.search = searchOf(choicesOf(menu));
    this.list = el("div", { id: "menu-choices", role: "listbox", "aria-label": label, tabindex: "-1" });
    this.box = el("input", {
      type: "text",
      role: "combobox",
      "aria-label": purpose,
      "aria-controls": this.list.id,
      "aria-autocomplete": "list",
      placeholder: purpose,
      autocomplete: "off",
      autocapitalize: "off",
      autocorrect: "off",
      spellcheck: "false",
      enterkeyhint: "done",
    });
    const close = button(say("Close"), () => this.dialog.close());
    const head = el("div", { class: "search-box" }, this.box, close);
    this.dialog = el("dialog", { class: "search-dialog menu-search", "aria-label": purpose }, head, this.status, this.list);
  }

  open(typed: string): void {
    this.box.value = typed;
    this.box.addEventListener("input", () => this.draw());
    this.box.addEventListener("keydown", (event) => this.key(event));
    this.dialog.addEventListener("click", (event) => this.click(event));
    this.dialog.addEventListener("close", () => this.dialog.remove());
    document.body.append(this.dialog);
    this.dialog.showModal();
    this.box.focus();
    this.draw();
  }

  private draw(): void {
    const found = this.search(this.box.value);
    this.shown = found.slice(0, mostShown);
    this.list.replaceChildren(...this.shown.map(row));
    this.list.hidden = found.length === 0;
    this.box.setAttribute("aria-expanded", String(found.length > 0));
    this.status.textContent = countOf(found.length);
    // Before anything is typed, Enter must not change the menu's value.
    this.moveTo(this.box.value.trim() ? 0 : this.shown.findIndex(({ value }) => value === this.menu.value));
  }

  private moveTo(index: number): void {
    this.list.children[this.active]?.setAttribute("aria-selected", "false");
    this.active = index;
    const option = this.list.children[index];
    if (!option) {
      this.box.removeAttribute("aria-activedescendant");
      return;
    }
    option.setAttribute("aria-selected", "true");
    option.scrollIntoView({ block: "nearest" });
    this.box.setAttribute("aria-activedescendant", option.id);
  }

  private key(event: KeyboardEvent): void {
    if (event.isComposing) return;
    switch (event.key) {
      case "ArrowDown":
        this.moveTo(Math.min(this.active + 1, this.shown.length - 1));
        break;
      case "ArrowUp":
        this.moveTo(Math.max(this.active - 1, 0));
        break;
      case "Enter":
        this.choose(this.shown[this.active]);
        break;
      default:
        return;
    }
    event.preventDefault();
  }

  private click(event: MouseEvent): void {
    const option = closest(event, "[role=option]");
    if (option) this.choose(this.shown[[...this.list.children].indexOf(option)]);
    else if (isOutside(event, this.dialog)) this.dialog.close();
  }

  private choose(choice: Choice | undefined): void {
    if (!choice) return;
    this.dialog.close();
    if (choice.value === this.menu.value) return;
    this.menu.value = choice.value;
    for (const type of ["input", "change"]) this.menu.dispatchEvent(new Event(type, { bubbles: true }));
  }
}

function row({ label, group }: Choice, index: number): HTMLElement {
  const option = el("div", { id: `menu-choice-${index}`, role: "option", "aria-selected": "false" }, label);
  if (!label.includes(group)) option.append(" ", el("small", { class: "muted" }, group));
  return option;
}

function countOf(found: number): string {
  if (found === 0) return say("None matches.");
  if (found > mostShown) return say("The first {count} of {all}. Type to narrow them.", { count: mostShown, all: found });
  return say("{count} shown.", { count: found });
}

/** Whether a click was on the backdrop, which counts as on the dialog. */
function isOutside(event: MouseEvent, dialog: HTMLElement): boolean {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  const { clientX: x, clientY: y } = event;
  return event.target === dialog && (x < left || x > right || y < top || y > bottom);
}
