import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import test from "node:test";
import { commitScript, shell, snapshotOf } from "../../../tests/support/checkouts.ts";
import { makeWorld } from "../../../tests/support/world.ts";
import { findContent, hasUncommittedChanges, isTracked, resolveBase, tryGit } from "../src/index.ts";

function setEnvironment(t, variables) {
  const before = { ...process.env };
  t.after(() => {
    for (const name of Object.keys(variables)) delete process.env[name];
    Object.assign(process.env, before);
  });
  Object.assign(process.env, variables);
}

/** Goes through every call that looks at a source, and gives the patch for one edit. */
async function useEverything(world) {
  const { base, trees, capture, newFolder } = await snapshotOf(world);
  await hasUncommittedChanges(base.repo);
  assert.equal(await isTracked(world.path("repo/a.txt")), true);
  assert.equal(await findContent(base, Buffer.from("one\n")), "a.txt");
  const { tree } = await capture("printf 'two\\r\\n' >a.txt; echo new >new.txt");
  const { patch } = await trees.diff(base.tree, tree);
  assert.equal(await trees.apply(base.tree, patch), tree);
  await trees.checkOut(base.tree, tree, newFolder());
  return `${patch}`;
}

const FILES =
  "echo one >a.txt; echo '*.txt filter=x=y.z diff=x text eol=crlf' >.gitattributes; echo '*.log' >.gitignore";

test("no hook, filter, monitor, converter or program of the source runs", async (t) => {
  const world = makeWorld(t);
  const ran = world.path("ran");
  commitScript(world, "echo '* filter=inner' >.gitattributes; echo >file", "inner");
  commitScript(world, `${FILES}; printf '#!/bin/sh\\necho git >>${ran}' >git; chmod +x git; git clone -q ../inner sub`);
  shell(
    world,
    "repo",
    `mark() { echo "echo $1 >>${ran}; cat"; }
    git config filter.x=y.z.clean "$(mark clean)"; git config filter.x=y.z.smudge "$(mark smudge)"
    git config filter.x=y.z.required true; git -C sub config filter.inner.clean "$(mark inner)"
    git config diff.x.textconv "$(mark textconv)"; git config diff.external "$(mark external)"
    git config core.fsmonitor "echo monitor >>${ran}; false"
    for hook in post-checkout post-index-change reference-transaction; do
      printf '#!/bin/sh\\necho hook >>${ran}' >.git/hooks/$hook; chmod +x .git/hooks/$hook
    done
    touch -d 2001-01-01 a.txt sub/file`,
  );
  setEnvironment(t, { PATH: `.::${process.env.PATH}` });
  await useEverything(world);
  assert.equal(existsSync(ran), false);

  shell(world, "repo", "git status");
  assert.deepEqual(
    new Set(readFileSync(ran, "utf8").trim().split("\n")),
    new Set(["monitor", "clean", "inner", "hook"]),
  );
});

test("the variables of a git hook and the operator's config change no result", async (t) => {
  const world = makeWorld(t);
  commitScript(world, FILES);
  const other = world.repo(undefined, "other");
  const expected = await useEverything(world);
  world.write(
    { ".config/git/ignore": "new.txt\n", ".config/git/attributes": "* binary\n", ".gitconfig": "[diff]\nnoprefix\n" },
    "home",
  );
  setEnvironment(t, {
    HOME: world.env.HOME,
    GIT_DIR: `${other}/.git`,
    GIT_WORK_TREE: other,
    GIT_INDEX_FILE: `${other}/.git/index`,
    GIT_OBJECT_DIRECTORY: `${other}/.git/objects`,
    GIT_DIFF_OPTS: "-u0",
    GIT_CONFIG_PARAMETERS: "'core.autocrlf=true'",
  });
  assert.equal(await useEverything(world), expected);
  assert.equal(await hasUncommittedChanges(world.path("repo")), false);
});

test("replace refs and grafts change neither the base nor its files", async (t) => {
  const world = makeWorld(t);
  shell(world, commitScript(world, "echo one >a"), "for n in 2 3; do echo $n >a; git commit -qam $n; done");
  const parent = world.git("rev-parse", "HEAD~1");
  shell(world, "repo", "git replace HEAD~1:a HEAD:a; echo $(git rev-parse HEAD HEAD~2) >.git/info/grafts");
  assert.notEqual(world.git("rev-parse", "HEAD~1"), parent);
  assert.equal(world.git("show", `${parent}:a`), "3");
  const { base, workspace } = await snapshotOf(world, world.path("repo"), "HEAD~1");
  assert.equal(base.commit, parent);
  assert.equal(readFileSync(`${workspace}/a`, "utf8"), "2\n");
});

test("a partial clone never fetches, and says how to get what it lacks", async (t) => {
  const world = makeWorld(t);
  const ran = world.path("ran");
  shell(world, world.repo(), "git config uploadpack.allowFilter true");
  shell(
    world,
    ".",
    `git clone -q --no-checkout --filter=blob:none file://$PWD/repo partial; cd partial
    git config protocol.file.allow always; git config remote.origin.uploadpack 'touch ${ran}; git-upload-pack'`,
  );
  const partial = world.path("partial");
  await assert.rejects(snapshotOf(world, partial), {
    code: "git_failed",
    message: /partial clone, check the commit out/,
  });
  await assert.rejects(resolveBase(partial, "1".repeat(40)), { code: "invalid_input" });
  assert.equal(existsSync(ran), false);

  shell(world, partial, "git checkout -q main");
  assert.equal(existsSync(ran), true);
  assert.ok(existsSync(`${(await snapshotOf(world, partial)).workspace}/src/range.js`));
});

test("only a call as the operator can reach a remote", async (t) => {
  const args = ["ls-remote", makeWorld(t).repo()];
  assert.match((await tryGit(args)).stderr, /not allowed/);
  assert.match(`${(await tryGit(args, { asOperator: true })).stdout}`, /refs\/heads\/main/);
});

test("a transport that hangs is ended at the deadline or on abort, and numbered settings reach it", async (t) => {
  const remote = makeWorld(t).repo();
  setEnvironment(t, {
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: `url.${remote}.insteadOf`,
    GIT_CONFIG_VALUE_0: "alias",
  });
  assert.equal((await tryGit(["ls-remote", "alias"], { asOperator: true })).exitCode, 0);
  const hang = ["ls-remote", "--upload-pack=sleep 600; true", "alias"];
  assert.equal((await tryGit(hang, { asOperator: true, timeoutMs: 200 })).timedOut, true);
  await assert.rejects(tryGit(hang, { asOperator: true, signal: AbortSignal.timeout(200) }), { name: "TimeoutError" });
});
