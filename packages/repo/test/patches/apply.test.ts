import assert from "node:assert/strict";
import test from "node:test";
import { addAll, commitScript, shell, snapshotOf } from "../../../../tests/support/checkouts.ts";
import { makeWorld } from "../../../../tests/support/world.ts";

const BASE = String.raw`mkdir src repo; seq 9 >src/a; seq 9 >a; seq 20 40 >'src/é b'; printf '1\r\n2\r\n' >dos; printf end >open; ln -s src link; echo >repo/x`;
const EDIT = "sed -i s/5/five/ src/a; echo new >src/new";
const STAGED = "git add -A; git diff --cached --binary";
const RICH = String.raw`${EDIT}; mv src/é* 'moved "é"'; printf ' more' >>open; chmod +x a; printf '\0\1' >zero`;
const crlf = (patch) => Buffer.from(patch.toString("latin1").replace(/\r?\n/g, "\r\n"), "latin1");

const FORMS = {
  "git diff, with a rename, a mode and a binary file": [RICH, STAGED],
  "git diff without prefixes": [RICH, `${STAGED} --no-prefix`],
  "git diff with other prefixes": [RICH, `${STAGED} --src-prefix=old/ --dst-prefix=new/`],
  "git diff of a copy": ["cp src/é* copy", `${STAGED} -C -C`],
  "a series from format-patch": [
    `${EDIT}; git add -A; git commit -qm One; echo 2 >>src/new; git commit -qam Two`,
    "git format-patch --stdout HEAD~2",
  ],
  "diff -u against a backup": [
    `cp src/a src/a.orig; sed -i s/5/five/ src/a`,
    "diff -u src/a.orig src/a || rm src/a.orig",
  ],
  "diff -u in the top folder": [`cp a a.orig; sed -i s/5/five/ a`, "diff -u a.orig a || rm a.orig"],
  "diff -u of a new file": ["echo new >src/new", "diff -u /dev/null src/new || true"],
  "diff -ruN of two folders": [
    `${EDIT}; rm open`,
    "new=$PWD; cd $(mktemp -dp ..); cp -a ../repo repo.orig; cp -a $new repo; diff -ruN --no-dereference -x .git repo.orig repo || true",
  ],
  "a patch saved with CRLF": [RICH, STAGED, crlf],
  "a patch to a CRLF file": [String.raw`printf '3\r\n' >>dos`, STAGED],
  "a patch to a CRLF file, saved with CRLF": [String.raw`printf '3\r\n' >>dos`, STAGED, crlf],
  "a patch to both kinds of file, saved with CRLF": [String.raw`${EDIT}; printf '3\r\n' >>dos`, STAGED, crlf],
  "a patch saved with a BOM": [RICH, STAGED, (patch) => Buffer.from(`\ufeff${patch}`)],
  "a patch that PowerShell saved": [RICH, STAGED, (patch) => Buffer.from(`\ufeff${crlf(patch)}`, "utf16le")],
  "a text patch with its end trimmed": [EDIT, STAGED, (patch) => Buffer.from(`${patch}`.trimEnd())],
  "a trimmed patch that adds a CRLF line": [String.raw`printf '3\r\n' >>dos`, STAGED, (patch) => patch.subarray(0, -1)],
  "a binary patch with its end trimmed": [RICH, STAGED, (patch) => Buffer.from(`${patch}`.trimEnd())],
  "a CRLF patch with its end trimmed": [EDIT, STAGED, (patch) => Buffer.from(`${crlf(patch)}`.trimEnd())],
  "an empty patch": ["true", "echo"],
};

test("patches apply as people have them", async (t) => {
  const world = makeWorld(t);
  commitScript(world, BASE);
  const { base, trees, edit } = await snapshotOf(world);
  for (const [name, [script, print, save = (patch) => patch]] of Object.entries(FORMS)) {
    await t.test(name, async () => {
      const { root } = edit(script);
      const patch = save(shell(world, root, print));
      assert.equal(await trees.apply(base.tree, patch), addAll(world, root));
    });
  }
});

test("a patch that does not fit, or that leaves the tree, is rejected with the reason", async (t) => {
  const world = makeWorld(t);
  commitScript(world, BASE);
  const { base, trees } = await snapshotOf(world);
  const create = (name) => `--- /dev/null\n+++ ${name}\n@@ -0,0 +1 @@\n+x\n`;
  const cases = [
    [create("b/../escape"), /\.\.\/escape/],
    [create("/etc/escape"), /\/etc\/escape/],
    [create("b/.git/hooks/x"), /\.git\/hooks/],
    [create("b/src/.GIT/config"), /\.GIT/],
    [create("b/link/x"), /link\/x/],
    [create("b/a/x"), /a\/x/],
    [create("b/src"), /src/],
    [create("b/src/a"), /already exists/],
    [create(`b/${"n".repeat(256)}`), /no path inside/],
    ["--- a/a\n+++ b/a\n@@ -1 +1 @@\n-other\n+x\n", /patch failed: a:1/],
    ["--- a/absent\n+++ b/absent\n@@ -1 +1 @@\n-1\n+x\n", /absent: does not exist/],
    ["--- a/a\n+++ b/a\n@@ -1,5 +1,5 @@\n-1\n", /corrupt patch/],
    [`${create("b/new")}Binary files a/logo and b/logo differ\n`, /logo.*--binary/],
    ["diff --git a/z b/z\nnew file mode 100644\nGIT binary patch\nliteral 9000000000\n", /may hold 128 MiB/],
    [`diff --git a/new b/new\nnew fle mode 100644\n${create("b/new")}`, /git diff --binary/],
    ["I fixed it.\n", /No valid patches/],
  ];
  for (const [patch, message] of cases)
    await assert.rejects(trees.apply(base.tree, Buffer.from(patch)), { code: "patch_rejected", message }, patch);
  assert.notEqual(await trees.apply(base.tree, Buffer.from(create("b/fine"))), base.tree);
});

test("edits in place and new files need no git if their hashes hold, and are git's to judge if not", async (t) => {
  const world = makeWorld(t);
  commitScript(world, `${BASE}; seq 200000 >long; : >empty`);
  const { base, trees, edit } = await snapshotOf(world);
  const { root } = edit(
    String.raw`sed -i '0~10s/$/ edited/' long; echo >>open; printf x >empty; : >a; printf '3\r' >>dos
      mkdir -p new/deep; seq 3 >'new/deep/é c'; printf open >src/tool; chmod +x src/tool`,
  );
  const [patch, expected] = [shell(world, root, STAGED), addAll(world, root)];
  const { PATH } = process.env;
  process.env.PATH = world.path("home");
  try {
    assert.equal(await trees.apply(base.tree, patch), expected);
  } finally {
    process.env.PATH = PATH;
  }

  const small = `${shell(world, edit("sed -i s/5/five/ a").root, STAGED)}`;
  const reworded = await trees.apply(base.tree, Buffer.from(small.replace("+five", "+cinq")));
  assert.equal(reworded, addAll(world, edit("sed -i s/5/cinq/ a").root));
  for (const broken of [
    small.replace("-5", "-50"),
    small + small,
    `@@ -0,0 +1 @@\n+headless\n${small}`,
    `${small}@@ -9 +9 @@\n-absent\n+x\n`,
  ]) {
    await assert.rejects(trees.apply(base.tree, Buffer.from(broken)), { code: "patch_rejected" });
  }
});

test("a quoted name means what it means to git, whatever its escapes", async (t) => {
  const world = makeWorld(t);
  commitScript(world, BASE);
  const { base, trees, edit } = await snapshotOf(world);
  const model = `${shell(world, edit("echo x >NAME").root, STAGED)}`;
  const names = String.raw`\303\251 \377 t\tab q\"\\ nul\400x \456\456/up \456git/x one\457two \777 \q \18 in"side`;
  for (const name of names.split(" ")) {
    const patch = model.replace(/\b([ab])\/NAME/g, (_, side) => `"${side}/${name}"`);
    world.write({ "quoted.patch": patch });
    const script = `git apply --index ${world.path("quoted.patch")} && git write-tree || echo patch_rejected`;
    const byGit = `${shell(world, edit("true").root, `{ ${script}; } 2>/dev/null`)}`.trim();
    assert.equal(await trees.apply(base.tree, Buffer.from(patch)).catch(({ code }) => code), byGit, name);
  }
});

test("a new file with a true hash is still refused where git would refuse it", async (t) => {
  const world = makeWorld(t);
  commitScript(world, BASE);
  const { base, trees, edit } = await snapshotOf(world);
  const model = `${shell(world, edit("echo x >NAME").root, STAGED)}`;
  const create = (name) => model.replaceAll("NAME", name);
  const plain = (name) => `diff -u\n--- /dev/null\n+++ b/${name}\n@@ -0,0 +1 @@\n+x\n`;
  const strays = ["../escape", ".git/hooks/x", "src/.GIT/config", "src//x", "./x", "n".repeat(256)];
  const patches = [
    ...[...strays, "link/x", "a/x", "src", "src/a"].map(create),
    model.replace(/\b([ab])\/NAME/g, String.raw`"$1/.git\000x"`),
    create("new") + create("new/x"),
    create("new/x") + create("new"),
    plain("new") + create("new/x"),
    plain("new/x") + create("new"),
  ];
  for (const patch of patches)
    await assert.rejects(trees.apply(base.tree, Buffer.from(patch)), { code: "patch_rejected" }, patch);
  const both = await trees.apply(base.tree, Buffer.from(plain("new/x") + create("new/y")));
  assert.equal(both, addAll(world, edit("mkdir new; echo x >new/x; echo x >new/y").root));
});
