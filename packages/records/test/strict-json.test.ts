import assert from "node:assert/strict";
import test from "node:test";
import fc from "fast-check";
import { parseStrictJson } from "../src/strict-json.ts";

test("any JSON is read as JSON.parse reads it, and refused once a key is repeated", () => {
  const tricky = fc.string({ unit: fc.constantFrom('"', "\\", ":", "{", "a") });
  fc.assert(
    fc.property(tricky, tricky, fc.jsonValue({ maxDepth: 3 }), (key, text, value) => {
      const json = JSON.stringify({ [key]: [text, value] });
      assert.deepEqual(parseStrictJson(json, 64), JSON.parse(json));
      assert.throws(() => parseStrictJson(`{${JSON.stringify(key)}:0,${json.slice(1)}`, 64), /has a key twice/);
    }),
    { seed: 1 },
  );
});

test("nesting is allowed up to the limit", () => {
  assert.deepEqual(parseStrictJson("[[],[]]", 2), [[], []]);
  assert.throws(() => parseStrictJson("[[[]]]", 2), /nests deeper than 2/);
});
