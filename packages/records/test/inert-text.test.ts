import assert from "node:assert/strict";
import test from "node:test";
import fc from "fast-check";
import { fenced, inert } from "../src/inert-text.ts";

const LIVE = /(^|\W)@\w|#\d|GH-\d|\/issues\/\d|\[(skip ci|ci skip|no ci)\]|skip-checks/i;

test("no text closes its fence, starts a line, mentions, refers or skips CI", () => {
  const parts = fc.constantFrom(
    "```",
    "````",
    "~~~",
    "\n",
    "\r",
    " ",
    "@",
    "team",
    "#",
    "12",
    "Fixes ",
    "gh-",
    "/issues/",
    "[skip ci]",
    "[ci skip]",
    "skip-checks: true",
    "/merge",
  );
  const property = fc.property(fc.array(parts, { maxLength: 30, size: "max" }), (chosen) => {
    const [opening, ...lines] = fenced(chosen.join("")).split(/[\r\n]/);
    const fence = lines.pop();
    assert.equal(opening, `${fence}text`);
    for (const line of lines) assert.ok(line.startsWith("|") && !line.includes(fence) && !LIVE.test(line), line);
  });
  fc.assert(property, { seed: 6, numRuns: 500 });
});

test("ordinary words, addresses and code are left as they are", () => {
  const text = "Fixes range() in a.js; see dev@example.invalid, #include and C#. No circular imports; skip city names.";
  assert.equal(inert(text), text);
});
