import assert from "node:assert/strict";
import test from "node:test";
import { nameMatcher, pathMatcher } from "../src/globs.ts";

for (const [pattern, matching, others] of [
  ["*", ["a", ".env", "a\nb"], ["a/b"]],
  ["**", ["a", "a/b/.c", ".github/x", "a\nb/c", "-x", "a\\b"], []],
  ["src/**", ["src/a", "src/.a/b", "src/a\nb"], ["srcs/a", "lib/src/a"]],
  ["src/", ["src/a/b"], ["src2/a"]],
  ["./src/*.js", ["src/a.js"], ["src/a/b.js", "src/a.jsx", "src/a.js\n"]],
  ["**/*.js", ["a.js", "a/b/.c.js"], ["a.ts"]],
  ["src/**.js", ["src/a.js", "src/a/b.js", "src/a/b/c.js"], ["src/a.ts", "lib/a.js"]],
  ["*.{js,ts}", ["a.js", "a.ts"], ["a.py"]],
  ["app/(shop)/[id]/*.tsx", ["app/(shop)/[id]/page.tsx"], ["app/shop/i/page.tsx", "app/(shop)/d/page.tsx"]],
  ["c++/a|b", ["c++/a|b"], ["cc/a", "b"]],
  ['say "hi"/*', ['say "hi"/a'], ["say hi/a"]],
  ["$types/^a/*", ["$types/^a/b"], ["types/a/b"]],
]) {
  test(`the glob ${pattern} matches what it says`, () => {
    assert.deepEqual([...matching, ...others].filter(pathMatcher([pattern])), matching);
  });
}

test("an empty list of globs matches nothing", () => {
  assert.equal(pathMatcher([])("a"), false);
});

for (const [pattern, matching, others] of [
  ["*haiku*", ["claude-haiku-5", "anthropic/claude-haiku", "haiku", "./haiku", "a\nhaiku"], ["claude-opus"]],
  ["gpt-5.*", ["gpt-5.5"], ["gpt-515", "x-gpt-5.5"]],
  ["*", [".", "..", "a/../b"], []],
  ["t.py::test[a b-*]", ["t.py::test[a b-1/2]"], ["t.py::testa"]],
  ['a? {b,c} "d" \\e *', ['a? {b,c} "d" \\e f'], ["ax b d e f"]],
]) {
  test(`the name pattern ${pattern} matches what it says`, () => {
    assert.deepEqual([...matching, ...others].filter(nameMatcher([pattern])), matching);
  });
}
