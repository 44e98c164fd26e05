import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import test from "node:test";
import { commitScript, shell } from "../../../../tests/support/checkouts.ts";
import { makeWorld } from "../../../../tests/support/world.ts";
import { findContent, gitFolders, resolveBase } from "../../src/index.ts";

test("a branch, a tag, a short hash, an ancestor and a message all name a base", async (t) => {
  const world = makeWorld(t);
  const repo = world.repo();
  const expected = { repo, commit: world.git("rev-parse", "HEAD"), tree: world.git("rev-parse", "HEAD^{tree}") };
  shell(
    world,
    "repo",
    "git tag -am v v1; git branch old; echo >new; git add new; git commit -qm Later; ln -s repo ../link",
  );
  for (const revision of ["old", "v1", expected.commit.slice(0, 8), "HEAD~1", ":/Start"]) {
    assert.deepEqual(await resolveBase(world.path("link"), revision), expected);
  }
});

test("a repo that is absent, a file, no repository or a subfolder is refused with the field and a remedy", async (t) => {
  const world = makeWorld(t);
  const repo = world.repo();
  shell(world, ".", "mkdir plain broken; echo 'gitdir: /nowhere' >broken/.git");
  const cases = {
    absent: /^repo: .* does not exist\. Name/,
    "repo/package.json": /^repo: .* is not a folder/,
    plain: /^repo: .* is not a git repository\. Name/,
    "repo/src": new RegExp(`^repo: .* inside ${repo}\\. Name that repository`),
    broken: /^repo: git cannot read/,
  };
  for (const [name, message] of Object.entries(cases)) {
    await assert.rejects(resolveBase(world.path(name), "HEAD"), { code: "invalid_input", message });
  }
});

test("a revision stays text, and one that names no commit is refused", async (t) => {
  const world = makeWorld(t);
  const repo = world.repo();
  const output = world.path("written");
  for (const revision of [
    "nope",
    "--all",
    `--output=${output}`,
    "HEAD\nHEAD",
    "HEAD:src",
    "HEAD~1",
    "0".repeat(40),
    "HEAD..HEAD",
  ]) {
    await assert.rejects(resolveBase(repo, revision), { code: "invalid_input", message: /^base: .* has no commit/ });
  }
  assert.equal(existsSync(output), false);
  shell(world, ".", "git init -q empty");
  await assert.rejects(resolveBase(world.path("empty"), "HEAD"), { message: /commit first/ });
});

test("content is found in the base, also where git stored it with other line ends", async (t) => {
  const world = makeWorld(t);
  const base = await resolveBase(
    commitScript(world, "mkdir é; printf 'a\\nb\\n' >é/hidden.patch", "repo", "--object-format=sha256"),
    "HEAD",
  );
  assert.equal(await findContent(base, Buffer.from("a\nb\n")), "é/hidden.patch");
  assert.equal(await findContent(base, Buffer.from("a\r\nb\r\n")), "é/hidden.patch");
  assert.equal(await findContent(base, Buffer.from("a\n")), undefined);

  const upload = "git -c uploadpack.allowFilter=true upload-pack";
  shell(world, ".", `git clone -q --bare --filter=blob:none -u '${upload}' "file://$PWD/repo" partial`);
  const partial = await resolveBase(world.path("partial"), "HEAD");
  assert.equal(await findContent(partial, Buffer.from("a\nb\n")), "é/hidden.patch");
});

test("the folders to hide include the main work tree, other worktrees and lenders of objects", (t) => {
  const world = makeWorld(t);
  world.repo();
  shell(
    world,
    ".",
    "git clone -q --shared repo clone; cd clone; git worktree add -q ../one; git worktree add -q ../two",
  );
  assert.deepEqual(
    gitFolders(world.path("one")).toSorted(),
    ["clone", "one", "repo", "two"].map((name) => world.path(name)),
  );
});
