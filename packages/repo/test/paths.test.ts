import assert from "node:assert/strict";
import test from "node:test";
import { rawOf } from "@sealane/records";
import fc from "fast-check";
import { pathOfText, textOfPath } from "../src/paths.ts";

test("any name survives being shown as text and sent through JSON", () => {
  const pieces = fc.constantFrom(
    "\\",
    "x",
    "E9",
    "5C",
    "\xe9",
    "\xc3\xa9",
    "\xc3",
    "\xed\xa0\x80",
    "\xf0\x9f\x98\x80",
    "\n",
  );
  const names = fc.oneof(
    fc.array(pieces).map((parts) => parts.join("")),
    fc.uint8Array().map((bytes) => rawOf(Buffer.from(bytes))),
  );
  const survives = (raw) => {
    const text = textOfPath(raw);
    return text.isWellFormed() && pathOfText(JSON.parse(JSON.stringify(text))) === raw;
  };
  fc.assert(fc.property(names, survives), { seed: 1, numRuns: 5000 });
});

test("only bytes that are not UTF-8, and what would pass for them, are spelled out", () => {
  assert.equal(textOfPath("caf\xc3\xa9/a\\x2db"), "café/a\\x2db");
  assert.equal(textOfPath("caf\xe9"), "caf\\xE9");
  assert.equal(textOfPath("caf\\xE9"), "caf\\x5CxE9");
});
