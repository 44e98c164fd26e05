import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import test from "node:test";
import { addAll, commitScript, shell, snapshotOf } from "../../../../tests/support/checkouts.ts";
import { makeWorld } from "../../../../tests/support/world.ts";

const HISTORY =
  "echo base >a; git commit -qam Base; git branch base; echo later >a; git commit -qam Later; git tag -am v v2";
const SOURCES = {
  "a plain repository": "cp -a repo source",
  "a packed repository": "cp -a repo source; git -C source gc -q",
  "a bare repository": "git clone -q --bare repo source",
  "a shallow clone": "git clone -q --depth 2 file://$PWD/repo source",
  "a linked worktree": "git -C repo worktree add -q ../source",
  "a clone that borrows its objects": "git clone -q --shared repo source",
  "a repository with an odd path": `mv repo 'a:"b\\ é'; ln -s a:* source`,
  // Only root can give files away. For anyone else this is one more plain repository.
  "another user's repository": "cp -a repo source; [ $(id -u) != 0 ] || chown -R 4242 source",
};

for (const [kind, script, format = "sha1"] of [
  ...Object.entries(SOURCES),
  ["a SHA-256 repository", "mv repo source", "sha256"],
]) {
  test(`from ${kind}, the checkout has the base commit and nothing else`, async (t) => {
    const world = makeWorld(t);
    shell(
      world,
      commitScript(world, "echo first >a; mkdir d; echo b >d/b", "repo", `--object-format=${format}`),
      HISTORY,
    );
    const commit = world.git("rev-parse", "base");
    shell(world, ".", script);
    const { base, trees, workspace, edit } = await snapshotOf(world, world.path("source"), "HEAD~1");
    const ask = (line) => `${shell(world, workspace, line)}`;
    assert.equal(ask("git log --all --reflog --format=%H"), `${commit}\n`);
    assert.equal(ask("git cat-file --batch-all-objects --batch-check | wc -l"), "5\n");
    assert.equal(ask("git status --porcelain; git fsck 2>&1; git tag; git remote; cat a"), "base\n");
    assert.equal(ask(`grep -rl ${world.dir} . || true`), "");

    const changes = edit("echo c >d/c; git add -A; env -i PATH=$PATH git commit -qm Mine; rm a");
    const { tree } = await trees.capture(base.tree, changes);
    assert.equal(tree, addAll(world, changes.root));
    assert.equal(await trees.apply(base.tree, (await trees.diff(base.tree, tree)).patch), tree);
  });
}

test("git status in a copy reads no file, yet sees an edit of the same size made at once", async (t) => {
  const world = makeWorld(t);
  // git would report this file as changed if it read it, since it has CRLF where the attribute says LF.
  commitScript(
    world,
    "printf 'a\\r\\n' >a; echo b >b; git add a; git commit -qm CRLF; touch -d 2001-01-01 a; git add a; echo 'a text' >.gitattributes",
  );
  const { edit } = await snapshotOf(world);
  const status = (script) => `${shell(world, edit(script).root, "git status --porcelain")}`;
  assert.equal(status("echo c >b"), " M b\n");
  assert.equal(status(""), "");
  assert.equal(status("touch a"), " M a\n");
});

test("files are checked out as their attributes say, and export rules do not apply", async (t) => {
  const world = makeWorld(t);
  commitScript(
    world,
    `echo a >a.bat; echo '$Format:%H$' >b; printf '*.bat text eol=crlf export-ignore\\nb export-subst' >.gitattributes`,
  );
  assert.equal(`${shell(world, (await snapshotOf(world)).workspace, "cat a.bat b")}`, "a\r\n$Format:%H$\n");
});

test("a base with no files works", async (t) => {
  const world = makeWorld(t);
  shell(world, ".", "git init -q repo; git -C repo commit -q --allow-empty -m Empty");
  const { base, trees, capture } = await snapshotOf(world);
  const { tree } = await capture("echo >a");
  assert.equal(await trees.apply(tree, (await trees.diff(tree, base.tree)).patch), base.tree);
});

test("a base that holds a .git or .. folder is refused", async (t) => {
  const world = makeWorld(t);
  world.repo();
  for (const name of [".git", ".."]) {
    const commit = shell(
      world,
      "repo",
      `git commit-tree -m x $(printf '040000 tree %s\\t${name}\\n' $(git rev-parse HEAD:src) | git mktree)`,
    );
    await assert.rejects(snapshotOf(world, world.path("repo"), `${commit}`.trim()), {
      code: "git_failed",
      message: /invalid path/,
    });
  }
});

test("LFS files are filled from local objects or listed, and only a real edit changes them", async (t) => {
  const world = makeWorld(t);
  commitScript(world, "git lfs install --local; git lfs track '*.bin'; echo here >here.bin; echo gone >gone.bin");
  shell(world, "repo", "rm .git/lfs/objects/*/*/$(sha256sum <gone.bin | cut -c-64)");
  const { base, trees, workspace, capture } = await snapshotOf(world);
  assert.deepEqual(trees.missing, [{ kind: "lfs", path: "gone.bin" }]);
  assert.equal(`${shell(world, workspace, "git status --porcelain; cat here.bin")}`, "here\n");
  assert.match(readFileSync(`${workspace}/gone.bin`, "utf8"), /^version /);
  assert.equal((await capture("touch *.bin")).tree, base.tree);
  const [{ after }] = await trees.changes(base.tree, (await capture("echo edited >here.bin")).tree);
  assert.equal(`${await trees.read([after.oid])}`, "edited\n");
});

test("submodules are filled from local objects or listed, and an edit inside one is refused by name", async (t) => {
  const world = makeWorld(t);
  const add = "git -c protocol.file.allow=always submodule -q add";
  commitScript(world, "echo deep >deep", "inner");
  commitScript(world, `echo lib >lib.c; echo '*.o' >.gitignore; ${add} ../inner inner`, "lib");
  commitScript(
    world,
    `${add} --name named ../lib vendor/lib; ${add} ../inner absent; git -c protocol.file.allow=always submodule -q update --init --recursive`,
  );
  shell(world, "repo", "git submodule -q deinit -f absent; rm -rf .git/modules/absent; git worktree add -q ../linked");
  shell(world, "repo/vendor/lib", "echo later >lib.c; git commit -qam Later");

  const { base, trees, workspace, capture, edit, newFolder } = await snapshotOf(world, world.path("linked"));
  assert.deepEqual(trees.missing, [{ kind: "submodule", path: "absent" }]);
  assert.equal(
    `${shell(world, workspace, "git status --porcelain; cd vendor/lib; cat lib.c inner/deep; git log --all --format=%s")}`,
    "lib\ndeep\nStart\n",
  );
  assert.ok(existsSync(`${workspace}/absent`));

  const harmless = await capture("cd vendor/lib; touch lib.c lib.o inner/deep; git status");
  assert.deepEqual(harmless, { tree: base.tree, ignored: ["vendor/lib/lib.o"] });
  const remade = {
    ...edit("touch vendor/lib/lib.c; find vendor -type f -exec touch {} +"),
    removed: [Buffer.from("vendor"), Buffer.from("absent")],
  };
  assert.equal((await trees.capture(base.tree, remade)).tree, base.tree);

  for (const [script, path] of [
    ["echo x >>vendor/lib/lib.c", "vendor/lib/lib.c"],
    ["rm vendor/lib/inner/deep", "vendor/lib/inner/deep"],
    ["echo >absent/new", "absent/new"],
  ]) {
    await assert.rejects(capture(script), {
      code: "unsupported_change",
      message: new RegExp(`^${path}: .* inside the submodule`),
    });
  }

  const removal = edit("rm -rf vendor");
  const { tree } = await trees.capture(base.tree, removal);
  assert.equal(tree, addAll(world, removal.root));
  const moved = await trees.edit(base.tree, [{ path: "absent", mode: "160000", oid: base.commit }]);
  await assert.rejects(trees.checkOut(base.tree, moved, newFolder()), {
    code: "unsupported_change",
    message: /^absent: /,
  });
});
