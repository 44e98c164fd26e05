import assert from "node:assert/strict";
import test from "node:test";
import { addAll, commitScript, shell, snapshotOf } from "../../../../tests/support/checkouts.ts";
import { makeWorld } from "../../../../tests/support/world.ts";

const BASE = String.raw`mkdir -p src/deep build; echo a >src/a; echo b >src/deep/b; echo kept >build/kept; ln -s src link
printf 'old\r\n' >crlf.auto; git add crlf.auto; echo new >lf.auto; echo bat >run.bat; echo '$Id$' >src/x.id
printf 'build/\n*.log\n!keep.log\n' >.gitignore
printf '*.auto text=auto\n*.bat text eol=crlf\n*.dat binary\n' >.gitattributes
printf '*.id ident\n*.u16 working-tree-encoding=UTF-16LE\n' >src/.gitattributes`;

const EDITS = {
  "nothing but touching every file": "find . -path ./.git -prune -o -type f -exec touch {} +",
  "line ends under each attribute": String.raw`for f in crlf.auto lf.auto new.auto run.bat x.dat plain; do printf 'x\r\n' >>$f; done`,
  "ident and an encoding": String.raw`echo more >>src/x.id; printf 'h\0i\0' >src/deep/y.u16`,
  "attributes as edited": String.raw`echo '* text' >src/deep/.gitattributes; printf 'x\r\n' >src/deep/c`,
  "a tracked file that is ignored": "rm -r build; mkdir build; echo changed >build/kept; echo >build/new",
  "ignore rules as edited": "echo secret >.gitignore; echo >secret; echo >a.log; echo >build/new",
  "ignore rules that were removed": "rm .gitignore; echo >a.log",
  "a folder that ignores itself": "mkdir cache; echo '*' >cache/.gitignore; echo >cache/x; echo >keep.log",
  "ignore rules behind a link": "echo x >rules; ln -s ../rules src/.gitignore; echo >src/x",
  "a folder replaced by a file, a link by a folder": "rm -r src link; echo >src; mkdir link; echo >link/a",
  "a folder replaced by a link out of the tree": "rm -r src; ln -s /etc src",
  "a file replaced by a folder of ignored files": "rm src/a; mkdir src/a; echo >src/a/x.log",
  modes: "chmod 700 src/a; chmod 611 src/deep/b",
  "names that look like options or patterns": String.raw`for f in -rf ':(top)x' ':!x' ':x.log' '*' 'a"b' 'a\b' "$(printf 'a\nb')" "$(printf 'caf\351')"; do printf 'x\r\n' >./"$f"; done`,
  "a binary and an empty file in a folder whose name ends in a space": String.raw`mkdir 'd '; printf '\0' >'d /a'; : >'d /b'`,
  "everything removed": "git ls-files -z | xargs -0 rm",
};

test("capture gives the tree of git add -A, and its patch rebuilds it", async (t) => {
  const world = makeWorld(t);
  commitScript(world, BASE);
  const { base, trees, edit } = await snapshotOf(world);
  for (const [name, script] of Object.entries(EDITS)) {
    await t.test(`after ${name}`, async () => {
      const changes = edit(script);
      const { tree } = await trees.capture(base.tree, changes);
      assert.equal(tree, addAll(world, changes.root));
      assert.equal(await trees.apply(base.tree, (await trees.diff(base.tree, tree)).patch), tree);
    });
  }
});

test("what a patch cannot hold is refused by name, unless it is ignored", async (t) => {
  const world = makeWorld(t);
  commitScript(world, BASE);
  const { base, capture } = await snapshotOf(world);
  const cases = {
    "mkfifo pipe": /^pipe: git cannot hold a pipe/,
    "rm src/a; mkfifo src/a": /^src\/a: git cannot hold a pipe/,
    "mkfifo src/.gitignore; echo >src/new": /^src\/.gitignore: git cannot hold a pipe/,
    "git init -q nested; echo >nested/a": /^nested\/.git: .* nested repository/,
    "mkdir .GIT; echo >.GIT/config": /^.GIT: /,
    "ln -s src/a .gitmodules": /^.gitmodules: /,
    "truncate -s 1T huge": /^huge: a change may hold 128 MiB/,
    "printf odd >src/x.u16": /src\/x.u16/,
  };
  for (const [script, message] of Object.entries(cases))
    await assert.rejects(capture(script), { code: "unsupported_change", message });
  const { tree, ignored } = await capture(
    "cd build; mkfifo pipe; truncate -s 1T huge; mkdir -p x/.git; echo >x/.git/HEAD",
  );
  assert.deepEqual({ tree, ignored }, { tree: base.tree, ignored: ["build/huge", "build/pipe", "build/x/.git/HEAD"] });
});

test("nothing in the agent's .git decides the tree", async (t) => {
  const world = makeWorld(t);
  commitScript(world, BASE);
  const { capture } = await snapshotOf(world);
  const edit = "echo x >src/a; echo >new; echo >a.log";
  const hide =
    "git update-index --assume-unchanged src/a; echo new >.git/info/exclude; git add -f a.log; git commit -qm x";
  const expected = await capture(edit);
  assert.deepEqual(await capture(`${edit}; ${hide}`), expected);
  assert.deepEqual(await capture(`${edit}; rm -rf .git`), expected);
});

test("a listed path is never read through a link or from outside the folder", async (t) => {
  const world = makeWorld(t);
  commitScript(world, BASE);
  world.write({ "outside/secret": "secret" });
  const { base, trees, edit } = await snapshotOf(world);
  const { root } = edit("ln -s ../outside door");
  for (const path of ["door/secret", "../outside/secret", world.path("outside/secret")]) {
    const changes = { root, removed: [], written: [Buffer.from(path)] };
    await assert.rejects(trees.capture(base.tree, changes), {
      code: "unsupported_change",
      message: /not inside the workspace/,
    });
  }
});

test("too many files or bytes are refused", async (t) => {
  const world = makeWorld(t);
  world.repo();
  const { base, trees, capture, newFolder } = await snapshotOf(world);
  const written = Array.from({ length: 100_001 }, (_, index) => Buffer.from(`f${index}`));
  await assert.rejects(trees.capture(base.tree, { root: newFolder(), removed: [], written }), {
    message: /limit is 100000/,
  });
  const hugeRules = "mkdir -p x/y; truncate -s 1M x/.gitignore; truncate -s 128M x/y/.gitignore";
  await assert.rejects(capture(hugeRules), { message: /gitignore: a change may hold/ });
  await assert.rejects(capture("truncate -s 1M a; truncate -s 128M b"), { message: /^b: a change may hold/ });
});

test("an ignored file that the starting patch added stays in", async (t) => {
  const world = makeWorld(t);
  commitScript(world, BASE);
  const { base, trees, newFolder } = await snapshotOf(world);
  const started = await trees.edit(base.tree, [{ path: "build/added", mode: "100644", content: Buffer.from("x") }]);
  const prepared = await trees.checkOut(base.tree, started, newFolder());
  assert.equal((await trees.capture(base.tree, prepared, started)).tree, started);
  assert.equal((await trees.capture(base.tree, prepared)).tree, base.tree);
});

test("checkOut writes only what changed, as git would, and removes emptied folders", async (t) => {
  const world = makeWorld(t);
  commitScript(world, BASE);
  const { base, trees, capture, newFolder } = await snapshotOf(world);
  for (const rules of ["", "echo '*.bat -text' >.gitattributes;"]) {
    const { tree } = await capture(
      `${rules} rm -r src/deep link; echo new >run.bat; chmod +x run.bat; mkdir link; ln -s /etc link/out`,
    );
    const { root, removed, written } = await trees.checkOut(base.tree, tree, newFolder());
    assert.deepEqual(removed.map(String), ["link", "src/deep"]);
    assert.deepEqual(written.map(String).slice(rules ? 1 : 0), ["link/out", "run.bat"]);
    assert.equal(
      `${shell(world, root, "test -x run.bat; readlink link/out; cat run.bat")}`,
      `/etc\nnew${rules ? "" : "\r"}\n`,
    );
  }
});
