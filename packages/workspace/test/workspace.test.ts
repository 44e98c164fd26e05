import assert from "node:assert/strict";
import { readdirSync, rmSync } from "node:fs";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { LIMITS } from "@sealane/records";
import { enterWorld, jobContext, shell, treeWith } from "../../../tests/support/job-context.ts";
import { makeWorld } from "../../../tests/support/world.ts";
import { sandboxDigest, withWorkspace } from "../src/index.ts";

function start(t) {
  const world = makeWorld(t);
  world.repo({ "a.txt": "a\n", "b.txt": "b\n" });
  enterWorld(t, world);
  return world;
}

const runOnce = (context, task) => withWorkspace(context, (workspace) => workspace.run(task));

for (const mode of ["auto", "copy"]) {
  test(`each run starts from its own tree, and what it leaves is captured (${mode})`, async (t) => {
    await withWorkspace(jobContext(start(t), { sandbox: { workspace: mode } }), async (workspace) => {
      const tree = await treeWith(workspace, { "a.txt": "patched\n", "b.txt": null });
      const first = await workspace.run(shell("cat *.txt; echo new > c.txt; exit 3", { tree }));
      assert.deepEqual([first.exitCode, String(first.log)], [3, "patched\n"]);
      const expected = await treeWith(workspace, { "a.txt": "patched\n", "b.txt": null, "c.txt": "new\n" });
      assert.equal((await first.capture()).tree, expected);
      assert.equal(String((await workspace.run(shell("cat *.txt"))).log), "a\nb\n");
    });
  });
}

test("a secret is blanked in the log, the live output and stdout, also when split, interleaved or encoded", async (t) => {
  const context = jobContext(start(t));
  const secret = "s3cret/t0ken+value";
  const stdout = [];
  const script = `printf s3cret/; sleep 0.1; echo between >&2; sleep 0.1; echo t0ken+value
    printf 'me:%s' "$TOKEN" | base64; echo s3cret%2Ft0ken%2Bvalue; printf s3c`;
  const task = shell(script, { env: { TOKEN: secret }, onStdout: (chunk) => stdout.push(chunk) });
  const leaks = /t0ken|czNjcmV0L3Qwa2Vu/;
  assert.match(String((await runOnce({ ...context, live() {} }, task)).log), leaks);

  stdout.length = 0;
  const { log } = await runOnce(context, { ...task, secrets: [secret] });
  for (const text of [log, Buffer.concat(context.shown), Buffer.concat(stdout)].map(String)) {
    assert.doesNotMatch(text, leaks);
    assert.match(text, /s3c$/);
  }
  assert.match(String(log), /between/);
});

test("a flood of output is capped, and its start and end are kept", async (t) => {
  const { log } = await runOnce(jobContext(start(t)), shell("echo first; head -c 30000000 /dev/zero; echo last"));
  assert.ok(log.length <= LIMITS.logBytes);
  assert.deepEqual([String(log.subarray(0, 6)), String(log.subarray(-5))], ["first\n", "last\n"]);
});

test("HOME, the state, the repository and the job's files are absent beneath a mount, and the rest is there", async (t) => {
  const world = start(t);
  world.write({ "home/key": "home", "hidden.patch": "hidden", "open.txt": "open" });
  world.git("worktree", "add", "-q", "../linked");
  const fields = { sandbox: { mounts: [world.dir] }, private_paths: [world.path("hidden.patch")] };
  const context = jobContext(world, { ...fields, repo: world.path("linked") });
  const files = "home/key hidden.patch state/.gitignore linked/a.txt repo/.git/HEAD open.txt";
  const { log } = await runOnce(context, shell(`cd ${world.dir}; cat ${files} 2>/dev/null`));
  assert.equal(String(log), "open");
});

test("the sandbox digest follows the settings and nothing that is particular to a job", async (t) => {
  const world = start(t);
  const digest = await sandboxDigest(jobContext(world));
  const other = { id: "other", repo: world.repo({ x: "" }, "other"), private_paths: [world.path("tests.patch")] };
  assert.equal(await sandboxDigest(jobContext(world, { ...other, setup: { command: "true" } })), digest);
  assert.notEqual(await sandboxDigest(jobContext(world, { sandbox: { env: { TZ: "UTC" } } })), digest);
});

test("a cached snapshot serves after the repository has gone, and without one the error says so", async (t) => {
  const world = start(t);
  const context = jobContext(world);
  await runOnce(context, shell("true"));
  rmSync(world.path("repo"), { recursive: true });
  assert.equal(String((await runOnce(context, shell("cat a.txt"))).log), "a\n");

  rmSync(context.state.cache.root, { recursive: true });
  await assert.rejects(runOnce(context, shell("true")), { code: "repo_missing", message: /repo is gone/ });
});

test("what a run wrote is removed when the work throws, even folders that cannot be entered", async (t) => {
  const context = jobContext(start(t));
  const work = async (workspace) => {
    await workspace.run(shell("mkdir -p a/b ~/c; touch a/b/c ~/c/d; chmod 0 a/b a ~/c"));
    throw new Error("stop");
  };
  await assert.rejects(withWorkspace(context, work), /stop/);
  const left = () => readdirSync(context.state.scratch.path);
  for (let tries = 0; left().length > 0 && tries < 1200; tries++) await sleep(50);
  assert.deepEqual(left(), []);
});
