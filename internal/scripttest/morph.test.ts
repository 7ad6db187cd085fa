import "./page";
import assert from "node:assert/strict";
import { test } from "node:test";
import { morph } from "../../themes/default/scripts/widget/morph";

function drawn(html: string): HTMLElement {
  const root = document.body.appendChild(document.createElement("div"));
  morph(root, html);
  return root;
}

function find<Found extends Element = HTMLInputElement>(root: Element, selector: string): Found {
  const found = root.querySelector<Found>(selector);
  assert.ok(found, `no ${selector}`);
  return found;
}

const list = (keys: string) => `<ul>${[...keys].map((key) => `<li data-key="${key}">${key}</li>`).join("")}</ul>`;

const action = (key: string, given = "") =>
  `<form class="action" data-key="${key}"><input type="text" name="note" value="${given}"></form>`;

test("any tree becomes any other", () => {
  const trees = ["", "words", '<p class="a" title="b">one <em>two</em></p>', '<p class="a">one</p>', list("abc"), list("cda")];
  for (const before of trees) {
    for (const after of trees) {
      const root = drawn(before);
      morph(root, after);
      assert.equal(root.innerHTML, after);
    }
  }
});

test("an element outlives changes around it, and keeps the focus", () => {
  const root = drawn(`${list("abc")}<button>Undo</button>`);
  const kept = find(root, "[data-key=c]");
  const focused = find(root, "button");
  focused.focus();
  morph(root, `<p class="notice">New</p>${list("xcy")}<button>Undo</button>`);
  assert.ok(find(root, "[data-key=c]") === kept);
  assert.ok(document.activeElement === focused);
});

test("a fold stays as the reader left it, until the tool draws it otherwise", () => {
  const fold = (attribute: string, text: string) => `<details ${attribute}><summary>More</summary>${text}</details>`;
  const root = drawn(fold("open", "one"));
  const details = find<HTMLDetailsElement>(root, "details");
  details.open = false;
  morph(root, fold("open", "two"));
  assert.equal(details.open, false);
  details.open = true;
  morph(root, fold("", "three"));
  assert.equal(details.open, false);
});

test("a field takes the tool's value, unless it is spared", () => {
  const root = drawn('<input type="text" name="tons" value="20">');
  const field = find(root, "input");
  field.value = "5";
  morph(root, '<input type="text" name="tons" value="25">', () => true);
  assert.equal(field.value, "5");
  morph(root, '<input type="text" name="tons" value="25">');
  assert.equal(field.value, "25");
});

test("a box that the tool left unticked is unticked again", () => {
  const html = '<input type="checkbox" name="dark">';
  const root = drawn(html);
  find(root, "input").checked = true;
  morph(root, html);
  assert.equal(find(root, "input").checked, false);
});

test("an action's draft stays until the tool gives its field another value", () => {
  const root = drawn(action("do=note"));
  find(root, "input").value = "Half a";
  morph(root, `<p>Round 2</p>${action("do=note")}`);
  assert.equal(find(root, "input").value, "Half a");
  morph(root, action("do=note", "Saved"));
  assert.equal(find(root, "input").value, "Saved");
});

test("a draft never passes to another action's form", () => {
  const root = drawn(action("do=edit-1"));
  find(root, "input").value = "For the first";
  morph(root, action("do=edit-2"));
  assert.equal(find(root, "input").value, "");
});
