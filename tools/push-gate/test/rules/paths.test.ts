import assert from "node:assert/strict";
import test from "node:test";
import { findEscapingLinks } from "../../src/rules/links.ts";
import { findAliases, findUnsafeEntries, spellingsOf } from "../../src/rules/paths.ts";
import { reasonByName } from "../../src/rules/protected-names.ts";

const added = (path, mode = "100644") => ({ path, after: { path, mode, oid: "1" } });
const removed = (path, mode = "100644") => ({ path, before: { path, mode, oid: "1" } });
const rulesFor = (change) => findUnsafeEntries([change]).map(({ rule }) => rule);
const aliases = (base, ...changes) => findAliases(changes, spellingsOf(base)).map(({ path }) => path);
const linksOf = (links) => new Map(Object.entries(links));
const escaping = (after, before = {}) => findEscapingLinks(linksOf(before), linksOf(after)).map(({ path }) => path);

test("what CI, agents, git and Sealane obey is protected, at any depth and in any spelling", () => {
  const paths = `.github/workflows/ci.yml .github .GitHub/x .github./x GITHUB~1/x .git\u200chub/x a\\.github\\x .gitlab-ci.yml
    .circleci/config.yml Jenkinsfile docs/CODEOWNERS a/b/AGENTS.md agents.md CLAUDE.md .claude/settings.json .codex/x
    .opencode/x opencode.json .mcp.json .husky/x .githooks/x tools/pre-push .gitmodules .gitmodules::$DATA a/.gitattributes
    sealane.json .sealane/ledger.ndjson .envrc .vscode/tasks.json .pre-commit-config.yaml`;
  for (const path of paths.split(/\s+/)) assert.ok(reasonByName(path), path);
});

test("ordinary source with a similar name is not protected", () => {
  const paths = `src/hooks/use-cart.js src/github/client.js src/agents.js docs/agents.mdx .gitignore src/ci/index.js
    src/codeowners.py test/pre-commit.test.js package.json README.md .githubx src/claude/index.ts`;
  for (const path of paths.split(/\s+/)) assert.equal(reasonByName(path), undefined, path);
});

test(".git is refused in every spelling", () => {
  const paths = [
    ".git/config",
    "a/.GIT/x",
    ".git ./x",
    "GIT~1/x",
    ".g\u200dit/x",
    ".git::$INDEX_ALLOCATION/x",
    "a\\.git\\x",
  ];
  for (const path of paths) assert.deepEqual(rulesFor(added(path)), ["git_folder"], path);
  for (const path of [".gitkeep", "repo.git/x", "git/x"]) assert.deepEqual(rulesFor(added(path)), [], path);
});

test("a submodule may not be added or removed, and an odd mode is refused", () => {
  assert.deepEqual(rulesFor(added("lib", "160000")), ["gitlink"]);
  assert.deepEqual(rulesFor(removed("lib", "160000")), ["gitlink"]);
  assert.deepEqual(rulesFor(added("x", "104755")), ["file_mode"]);
  assert.deepEqual(rulesFor(added("x", "100755")), []);
});

test("a new path may hold any language, and no control character or step upwards", () => {
  for (const path of ["a\nb", "a\x1b[2J", "a\u202etxt.js", "..\\x", "a/../b", `${"a/".repeat(100)}b`]) {
    assert.deepEqual(rulesFor(added(path)), ["unsafe_path"], path);
  }
  for (const path of ["文档/café (1).md", "app/[...slug]/page.tsx"]) assert.deepEqual(rulesFor(added(path)), []);
  assert.deepEqual(rulesFor(removed("a\nb")), []);
});

test("a path that aliases a file or a folder is refused", () => {
  assert.deepEqual(aliases(["README.md"], added("readme.md")), ["readme.md"]);
  assert.deepEqual(aliases(["src/a.js"], added("SRC/b.js")), ["SRC/b.js"]);
  assert.deepEqual(aliases(["caf\u00e9"], added("cafe\u0301")), ["cafe\u0301"]);
  assert.deepEqual(aliases(["lib"], added("Lib/x")), ["Lib/x"]);
  assert.deepEqual(aliases([], added("a"), added("A")), ["a", "A"]);
  assert.deepEqual(aliases(["src/a", "src/b"], removed("src/a"), added("Src/a")), ["Src/a"]);
});

test("a rename that changes only case passes, and so does an alias that the base had", () => {
  assert.deepEqual(aliases(["readme.md"], removed("readme.md"), added("README.md")), []);
  assert.deepEqual(aliases(["src/a"], removed("src/a"), added("Src/a")), []);
  assert.deepEqual(aliases(["doc/a", "Doc/b"], added("doc/c")), []);
});

test("a link that leaves the tree is refused, however it gets there", () => {
  for (const target of ["/etc/passwd", "../../x", "..\\..\\x", "C:/x", "../.git/config", "../.GIT", "link"]) {
    assert.deepEqual(escaping({ "a/link": target }), ["a/link"], target);
  }
  assert.deepEqual(escaping({ "a/b/up": "../..", out: "a/b/up/.." }), ["out"]);
  assert.deepEqual(escaping({ "a/b/up": "../..", out: "A/B/UP/.." }), ["out"]);
  assert.deepEqual(escaping({ old: "/etc", out: "old/passwd" }, { old: "/etc" }), ["out"]);
});

test("a new link that turns an old one outwards is refused", () => {
  assert.deepEqual(escaping({ old: "dir/../x", dir: "." }, { old: "dir/../x" }), ["old"]);
});

test("a link within the tree passes", () => {
  assert.deepEqual(escaping({ "a/link": "../b/file", second: "a/link", old: "/etc" }, { old: "/etc" }), []);
});
