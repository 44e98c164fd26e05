import assert from "node:assert/strict";
import test from "node:test";
import { commitScript, shell } from "../../../../tests/support/checkouts.ts";
import { makeWorld } from "../../../../tests/support/world.ts";
import { hasUncommittedChanges, isTracked } from "../../src/index.ts";

const FILES =
  "mkdir -p app/.sealane other/.sealane; echo >app/.sealane/x; echo >app/.sea; echo >sealane.json; ln -s app other/link";

for (const [kind, script] of Object.entries({
  plain: "true",
  compressed: "git update-index --index-version 4",
  split: "git update-index --split-index",
  sparse: "git sparse-checkout set --sparse-index other; mkdir -p app/.sealane",
})) {
  test(`tracked files, folders and links are told from untracked ones in a ${kind} index`, async (t) => {
    const world = makeWorld(t);
    shell(world, commitScript(world, FILES), script);
    for (const path of ["app/.sealane", "sealane.json", "other/link"])
      assert.equal(await isTracked(world.path("repo", path)), true, path);
    for (const path of ["other/.sealane", "new", "*"])
      assert.equal(await isTracked(world.path("repo", path)), false, path);
  });
}

test("git is not needed outside a repository or for a name that the index lacks, and its absence is no answer", async (t) => {
  const world = makeWorld(t);
  world.repo();
  const { PATH } = process.env;
  t.after(() => (process.env.PATH = PATH));
  process.env.PATH = world.path("home");
  assert.equal(await isTracked(world.path(".sealane")), false);
  assert.equal(await isTracked(world.path("repo/.sealane")), false);
  await assert.rejects(isTracked(world.path("repo/package.json")), { code: "git_failed", message: /Install it/ });
});

test("a damaged index is an error, never a no", async (t) => {
  const world = makeWorld(t);
  shell(world, world.repo(), "echo damaged >.git/index");
  await assert.rejects(isTracked(world.path("repo/.sealane")), { code: "git_failed", message: /--state/ });
});

test("edits and new files are uncommitted changes, and a bare repository has none", async (t) => {
  const world = makeWorld(t);
  const repo = world.repo();
  assert.equal(await hasUncommittedChanges(repo), false);
  for (const script of ["echo >>package.json", "git checkout -q .; echo >new"]) {
    shell(world, repo, script);
    assert.equal(await hasUncommittedChanges(repo), true);
  }
  shell(world, ".", "git clone -q --bare repo bare");
  assert.equal(await hasUncommittedChanges(world.path("bare")), false);
});

test("a new folder counts only if it holds a file that is not exempt", async (t) => {
  const world = makeWorld(t);
  const repo = world.repo();
  const isExempt = (path) => path === "out/night/records.ndjson";
  shell(world, repo, "mkdir -p out/night; echo >out/night/records.ndjson");
  assert.equal(await hasUncommittedChanges(repo, isExempt), false);
  shell(world, repo, "echo >out/night/work.js");
  assert.equal(await hasUncommittedChanges(repo, isExempt), true);
});
