// What the player sees of their saves: a line that says where the game is kept, and a fold to manage them.
import { button, el, offScreen, toast } from "./dom";
import { clearingAdvice } from "./saves-lasting";
import { type Entry, readable, type Save, type Store } from "./saves-store";
import { language, say } from "./say";

/** What the bar's controls ask for. */
export interface Requests {
  resume(save?: Save): void;
  remove(entry: Entry): void;
  restore(entry: Entry): void;
  rename(name: string): void;
  keepShown(): void;
  share(): void;
  exportFile(): void;
  importFile(file: File): void;
}

/** How the game on show stands. */
export interface Standing {
  /** The save that the page is writing to. */
  save: Save | undefined;
  /** What the line says when there is none. */
  otherwise: string;
  /** The game on show came from elsewhere, and is not on this device as it stands. */
  keepable: boolean;
  hasSecrets: boolean;
}

/** Makes a button that changes a save, and so ignores a quick second tap. */
export function onceButton(label: string, press: () => void): HTMLButtonElement {
  const element = button(label, press);
  element.dataset.once = "";
  return element;
}

/** When a save was last written, in the reader's own form. */
export function whenSaved({ updated }: Save): string {
  // An English site leaves the order of day and month to the reader's own settings.
  return new Date(updated).toLocaleString(language === "en" ? [] : language, { dateStyle: "medium", timeStyle: "short" });
}

function hint(text: string): HTMLElement {
  return el("p", { class: "muted small" }, text);
}

export class Bar {
  readonly element = el("div", { class: "saves no-print" });
  private readonly where = el("summary");
  private readonly fold = el("details", { class: "fold" }, this.where);
  private readonly message = el("div", { role: "alert" });
  private readonly keep = onceButton(say("Keep on this device"), () => this.requests.keepShown());
  private readonly name = el("input", { type: "text", maxlength: "80", autocomplete: "off" });
  private readonly nameField = el("label", { class: "field" }, el("span", {}, say("Name of this save")), this.name);
  private readonly secretsNote = hint(say("The exported file holds your secrets. Share the link instead."));
  private readonly rows = el("ul");
  private readonly erase = onceButton(say("Erase the deleted saves"), () => this.eraseDeleted());
  private currentID = "";
  /** The ids in the order of their rows. It holds while the fold is open, so that a deleted save's row stays where it was. */
  private order: string[] = [];

  constructor(
    private readonly store: Store,
    private readonly requests: Requests,
  ) {
    const share = button(say("Share"), () => requests.share());
    share.className = "share";
    this.keep.className = "primary keep";
    this.erase.className = "quiet";
    this.name.addEventListener("change", () => requests.rename(this.name.value.trim()));
    this.fold.addEventListener("toggle", () => {
      this.order = [];
      this.refresh();
    });
    const exportFile = button(say("Export file"), () => requests.exportFile());
    const startAnew = onceButton(say("Start a new one"), () => requests.resume());
    const controls = el("div", { class: "controls" }, this.nameField, exportFile, startAnew);
    this.fold.append(controls, hint(clearingAdvice), this.secretsNote, this.rows, this.erase, this.importField());
    this.element.append(this.fold, share, this.message, this.keep);
  }

  private importField(): HTMLElement {
    const box = el("input", { type: "file" });
    box.addEventListener("change", () => {
      const chosen = box.files?.[0];
      box.value = "";
      if (chosen) this.requests.importFile(chosen);
    });
    return el("label", { class: "field" }, el("span", {}, say("Import a file")), box);
  }

  show({ save, otherwise, keepable, hasSecrets }: Standing): void {
    this.currentID = save?.id ?? "";
    this.where.textContent = save ? say("Saved on this device: {name}", { name: save.name }) : otherwise;
    if (!keepable && document.activeElement === this.keep) this.where.focus();
    this.keep.hidden = !keepable;
    this.nameField.hidden = !save;
    this.secretsNote.hidden = !hasSecrets;
    if (document.activeElement !== this.name) this.name.value = save?.name ?? "";
    this.refresh();
  }

  /** Says something that must not be missed, with a remedy if there is one. No text clears it. */
  announce(text = "", remedy?: HTMLElement): void {
    if (text === (this.message.firstChild?.textContent ?? "")) return;
    this.message.replaceChildren();
    // A remedy comes before keeping a second save of the game.
    remedy?.classList.add("primary");
    this.keep.classList.toggle("primary", !remedy);
    if (!text) return;
    this.message.append(el("p", { class: "notice" }, text), remedy ?? "");
    if (offScreen(this.message)) toast(text);
  }

  close(): void {
    this.fold.open = false;
  }

  /** The list reads every save, so it is drawn only while it is on show. */
  refresh(): void {
    if (!this.fold.open) return;
    const focusedRow = [...this.rows.children].findIndex((row) => row.contains(document.activeElement));
    const deleted = this.store.deleted();
    const rows = [
      ...this.store.list().map((entry) => ({ id: entry.id, element: this.row(entry) })),
      ...deleted.map((entry) => ({ id: entry.id, element: this.deletedRow(entry) })),
    ];
    rows.sort((a, b) => this.order.indexOf(a.id) - this.order.indexOf(b.id));
    this.order = rows.map(({ id }) => id);
    this.rows.replaceChildren(...rows.map(({ element }) => element));
    this.erase.hidden = deleted.length === 0;
    if (focusedRow < 0) return;
    const sameSpot = this.rows.children[focusedRow]?.querySelector<HTMLElement>("button:last-child");
    (sameSpot ?? this.where).focus();
  }

  private row(entry: Entry): HTMLElement {
    const remove = onceButton(say("Delete"), () => this.requests.remove(entry));
    remove.className = "quiet";
    if (!readable(entry)) return el("li", {}, el("span", {}, entry.problem), remove);
    remove.setAttribute("aria-label", say("Delete {name}", { name: entry.name }));
    const when = entry.id === this.currentID ? say("{when}, open now", { when: whenSaved(entry) }) : whenSaved(entry);
    const open = onceButton("", () => this.requests.resume(entry));
    open.append(el("strong", {}, entry.name), " ", el("small", {}, when));
    return el("li", {}, open, remove);
  }

  private deletedRow(entry: Entry): HTMLElement {
    const name = readable(entry) ? entry.name : say("a save that cannot be opened");
    const restore = onceButton(say("Bring it back"), () => this.requests.restore(entry));
    restore.className = "quiet";
    restore.setAttribute("aria-label", say("Bring it back: {name}", { name }));
    return el("li", { class: "deleted" }, el("span", {}, say("Deleted {name}", { name })), restore);
  }

  private eraseDeleted(): void {
    if (!confirm(say("Erase every deleted save for good? They cannot be brought back after that."))) return;
    this.store.eraseDeleted();
    this.refresh();
    this.where.focus();
  }
}
