import assert from "node:assert/strict";
import { test } from "node:test";
import { asDice } from "../../themes/default/scripts/search/dice";

test("a query that is dice is offered as a roll", () => {
  const cases = {
    "roll 2d6 1": "2D6+1",
    "4d6kh3": "4D6kh3",
    "4df": "4DF",
    "max(1d4!, 1d6!)": "max(1D4!,1D6!)",
    "5d10 >= 8": "5D10>=8",
    "3w6 x 10": "3W6x10",
  };
  for (const [query, expression] of Object.entries(cases)) assert.equal(asDice(query), expression);
});

test("words are not", () => {
  for (const query of ["d0", "d1", "0d6", "d20 system", "AS7-D", "dwarf", "df", "12", ""]) assert.equal(asDice(query), "", query);
});
