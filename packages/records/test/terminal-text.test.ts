import assert from "node:assert/strict";
import test from "node:test";
import { printable } from "../src/terminal-text.ts";

test("what could control a terminal or a CI runner is spelled out, and JSON keeps its value", () => {
  const text = "\u009B2J \u202E ##[set-output x] ###vso[task.complete] \\##[error]";
  const line = printable(JSON.stringify(text));
  assert.doesNotMatch(line, /[\u009B\u202E]|##\[|##vso\[/);
  assert.equal(JSON.parse(line), text);
});

test("ordinary text is unchanged", () => {
  const text = "## Heading\n\t#[test] naïve 👩‍🔧";
  assert.equal(printable(text), text);
});

test("exactly Unicode's controls and bidirectional controls are spelled out, less line feed and tab", () => {
  const characters = Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code));
  assert.deepEqual(
    characters.filter((character) => printable(character) !== character),
    characters.filter((character) => /(?![\n\t])[\p{Cc}\p{Bidi_Control}]/u.test(character)),
  );
});
