import "./page";
import assert from "node:assert/strict";
import { test } from "node:test";
import { addressOfRoute } from "../../themes/default/scripts/former-links";

test("a route leads to its page and heading", () => {
  assert.equal(addressOfRoute("#/rules/combat?id=cover"), "./rules/combat/#cover");
  assert.equal(addressOfRoute("#/rules/README.md"), "./rules/");
  assert.equal(addressOfRoute("#/"), "./");
});

test("a route cannot lead out of the site", () => {
  assert.equal(addressOfRoute("#//example.org/../%2e%2e/x"), "./example.org/x/");
});
