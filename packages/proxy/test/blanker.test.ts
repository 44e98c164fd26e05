import assert from "node:assert/strict";
import test from "node:test";
import fc from "fast-check";
import { Blanker, blankText } from "../src/blanker.ts";

const word = (minLength, maxLength) => fc.string({ unit: fc.constantFrom("a", "b", "z"), minLength, maxLength });

test("however a stream is cut, it is blanked as the whole text would be", () => {
  const cases = fc.property(
    fc.array(word(1, 5), { minLength: 1, maxLength: 3 }),
    fc.array(word(0, 7)),
    (secrets, chunks) => {
      const blanker = new Blanker(secrets);
      const streamed = [...chunks.map((chunk) => blanker.push(Buffer.from(chunk))), blanker.end()].join("");
      const longestFirst = new RegExp(secrets.toSorted((a, b) => b.length - a.length).join("|"), "g");
      assert.equal(streamed, chunks.join("").replace(longestFirst, "[redacted]"));
    },
  );
  fc.assert(cases, { seed: 1, numRuns: 3000 });
});

test("only what could begin a secret is held back", () => {
  const blanker = new Blanker(["secret"]);
  assert.equal(String(blanker.push(Buffer.from("data: s\n\n"))), "data: s\n\n");
  assert.equal(String(blanker.push(Buffer.from("a sec"))), "a ");
  assert.equal(String(blanker.push(Buffer.from("ond"))), "second");
});

test("an empty secret blanks nothing", () => assert.equal(blankText("café", [""]), "café"));
