import assert from "node:assert/strict";
import test from "node:test";
import { rawOf, staysInside } from "../src/index.ts";

test("a path that is not yet bytes does not count as inside, since its low bytes could lead anywhere", () => {
  for (const text of ["\u012e\u012e/up", "one\u012ftwo", "nul\u0100"]) {
    assert.equal(staysInside(text), false, text);
    assert.equal(staysInside(rawOf(text)), true, text);
  }
});
