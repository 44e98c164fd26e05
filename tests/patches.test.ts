import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import test from "node:test";
import fc from "fast-check";
import { State } from "../packages/store/src/index.ts";
import { withWorkspace } from "../packages/workspace/src/index.ts";
import { byShell, dispatchAll, objectPath } from "../tools/dispatch/test/support.ts";
import { addAll, commitScript, shell, snapshotOf } from "./support/checkouts.ts";
import { enterWorld, jobContext, shell as task } from "./support/job-context.ts";
import { makeWorld } from "./support/world.ts";

const BASE = String.raw`mkdir -p a/b build; seq 30 >a/b/c; seq 5 >a/c; printf '\0\1\377' >b; printf '1\r\n2' >c; ln -s a/c link
echo kept >build/c; echo tracked >x.log; echo bat >x.bat; echo auto >a/x.auto; echo odd >"$(printf 'caf\351')"; chmod +x a/c
printf 'build/\n*.log\n' >.gitignore
printf '*.auto text=auto\n*.bat text eol=crlf\na/c export-ignore\n' >.gitattributes`;

const RUNS = Number(process.env.PATCH_RUNS ?? 15);
const NAMES = [
  "a",
  "b",
  "c",
  "build",
  "link",
  "x.log",
  "x.bat",
  "x.auto",
  "a.b",
  "-rf",
  'q"\\',
  "n\nl",
  " s ",
  "caf\xe9",
  "\xc3\xa9",
  ":!c",
  "*",
];
const EXISTING = [
  "a",
  "a/b",
  "a/b/c",
  "a/c",
  "a/x.auto",
  "b",
  "c",
  "link",
  "build",
  "build/c",
  "x.log",
  "x.bat",
  "caf\xe9",
  ".gitignore",
];
const octal = (raw) => raw.replace(/[^]/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`);

const anyPath = fc
  .oneof(
    fc.constantFrom(...EXISTING),
    fc.array(fc.constantFrom(...NAMES), { minLength: 1, maxLength: 3 }).map((names) => names.join("/")),
  )
  .map((raw) => `"./$(printf '${octal(raw)}')"`);
const anyContent = fc
  .array(fc.constantFrom("text", "\n", "\r\n", "\r", "\0", "\xff", "-- a\n", "++ b\n", "\\ x\n"), { maxLength: 6 })
  .map((pieces) => `printf '${octal(pieces.join(""))}'`);
const anyEdit = fc
  .tuple(anyPath, anyPath, anyContent)
  .chain(([path, other, content]) =>
    fc.constantFrom(
      `room ${path}; ${content} >${path}`,
      `plain ${path} && ${content} >>${path}`,
      `plain ${path} && sed -i '1~9s/^/edit /' ${path}`,
      `plain ${path} && chmod +x ${path}`,
      `plain ${path} && chmod -x ${path}`,
      `rm -rf ${path}`,
      `room ${path}; mkdir ${path}`,
      `room ${path}; ln -s nowhere/../../outside ${path}`,
      `mv ${path} .moving && room ${other} && mv .moving ${other}`,
      `cp -a ${path} .moving && room ${other} && mv .moving ${other}`,
      `rm -rf .gitignore; printf 'c\\n!*.log\\n' >.gitignore`,
      "git add -A; git commit -qm Mine",
    ),
  );
const FUNCTIONS = `set +e; exec 2>/dev/null
plain() { [ -f "$1" ] && [ ! -L "$1" ]; }
folder() { [ -d "$1" ] && [ ! -L "$1" ] || { room "$1"; mkdir "$1"; }; }
room() { folder "\${1%/*}"; rm -rf "$1"; }`;
const anyScript = fc
  .array(anyEdit, { minLength: 2, maxLength: 10, size: "max" })
  .map((edits) => [FUNCTIONS, ...edits, "true"].join("\n"));

/** Prints each folder, link and file with its kind, executable bit and bytes. */
const SURVEY = String.raw`find . -path ./.git -prune -o -type f -perm -100 -printf 'x %p\0' -o -printf '%y %p %l\0' | sort -z
find . -path ./.git -prune -o -type f -print0 | sort -z | xargs -0r sha256sum`;

for (const [seed, workspace] of ["overlay", "copy"].entries()) {
  test(`on the ${workspace} path any edit gives the tree of git add -A, and its patch rebuilds it`, async (t) => {
    const world = makeWorld(t);
    commitScript(world, BASE);
    enterWorld(t, world);
    const onHost = await snapshotOf(world);
    const state = new State(world.state).create();
    t.after(() => state.close());
    const context = jobContext(world, { sandbox: { workspace } }, state);
    const { base, base_tree: baseTree } = context.job;

    const holds = async (script) => {
      const { root } = onHost.edit(`${script}\ngit reset -q ${base}`);
      const expected = addAll(world, root);
      const patch = await withWorkspace(context, async ({ trees, run }) => {
        const { tree } = await (await run(task(script))).capture();
        assert.equal(tree, expected);
        return (await trees.diff(baseTree, tree)).patch;
      });

      writeFileSync(world.path("patch"), patch);
      const rebuilt = onHost.edit(
        `git apply --cached --allow-empty ../patch; find . -mindepth 1 -maxdepth 1 ! -name .git -exec rm -r {} +; git checkout-index -a`,
      ).root;
      assert.equal(`${shell(world, rebuilt, "git write-tree")}`.trim(), expected);
      await withWorkspace(context, async ({ trees, run }) => {
        const tree = await trees.apply(baseTree, patch);
        assert.equal(tree, expected);
        const graded = await run(task(SURVEY, { tree }));
        assert.equal(graded.log.toString("latin1"), shell(world, rebuilt, SURVEY).toString("latin1"));
        assert.equal((await graded.capture()).tree, expected);
      });
    };
    await fc.assert(fc.asyncProperty(anyScript, holds), { seed, numRuns: RUNS, endOnFailure: true });
  });

  test(`on the ${workspace} path dispatch exports, lists or refuses by name all that an agent does`, async (t) => {
    const world = makeWorld(t);
    const add = "git -c protocol.file.allow=always submodule -q add";
    commitScript(world, "echo lib >lib.c", "lib");
    commitScript(
      world,
      `${BASE}\n${add} ../lib lib; ${add} ../lib absent; git lfs install --local; git lfs track '*.bin'; echo here >here.bin; echo gone >gone.bin`,
    );
    shell(
      world,
      "repo",
      `git submodule -q deinit -f absent; rm -rf .git/modules/absent
      echo later >later; git add later; git commit -qm Later; git tag later
      rm .git/lfs/objects/*/*/$(sha256sum <gone.bin | cut -c-64)`,
    );
    const base = world.git("rev-parse", "HEAD~1");
    const jobs = {
      idle: `test -z "$(git status --porcelain)" && test "$(git log --all --reflog --format=%H)" = ${base} &&
        test "$(cat lib/lib.c here.bin | xargs)" = "lib here" && ! git cat-file -e ${world.git("rev-parse", "HEAD")} && echo >ok`,
      commits: "git checkout -qb mine && git mv a/c moved && git commit -qm Mine && echo >new.log",
      links: "rm -r a; ln -s /etc a",
      nested: "git init -q nested; echo >nested/file",
      pipe: "mkfifo pipe",
      submodule: "echo edit >>lib/lib.c",
      unlinked: "rm -rf lib",
    };
    const input = Object.entries(jobs).map(([id, script]) => [
      id,
      { ...byShell(script), base, sandbox: { workspace } },
    ]);
    const { idle, commits, links, nested, pipe, submodule, unlinked } = await dispatchAll(
      world,
      Object.fromEntries(input),
    );

    assert.deepEqual(idle.files_changed, ["ok"]);
    assert.deepEqual([idle.missing_submodules.paths, idle.missing_lfs.paths], [["absent"], ["gone.bin"]]);
    assert.deepEqual([commits.files_changed, commits.ignored.paths], [["a/c", "moved"], ["new.log"]]);
    assert.deepEqual(links.files_changed, ["a", "a/b/c", "a/c", "a/x.auto"]);
    assert.match(readFileSync(objectPath(world, links.patch), "utf8"), /new file mode 120000[^]*\n\+\/etc\n/);
    assert.deepEqual(unlinked.files_changed, ["lib"]);
    for (const [block, path] of [
      [nested, "nested/.git"],
      [pipe, "pipe"],
      [submodule, "lib/lib.c"],
    ]) {
      assert.equal(block.code, "unsupported_change");
      assert.ok(block.message.includes(`${path}: `), block.message);
    }
  });
}

test("a submodule that is fetched after a run is there in the next", async (t) => {
  const world = makeWorld(t);
  const git = "git -c protocol.file.allow=always";
  commitScript(world, "echo lib >lib.c", "lib");
  commitScript(world, `${git} submodule -q add ../lib lib`, "origin");
  shell(world, ".", "git clone -q origin repo");
  const jobs = { copy: byShell("cat lib/lib.c >copy; true") };
  const before = (await dispatchAll(world, jobs)).copy;
  assert.deepEqual(before.missing_submodules.paths, ["lib"]);
  shell(world, "repo", `${git} submodule -q update --init`);
  const after = (await dispatchAll(world, jobs)).copy;
  assert.equal(after.missing_submodules, undefined);
  assert.match(readFileSync(objectPath(world, after.patch), "utf8"), /\n\+lib\n/);
});
