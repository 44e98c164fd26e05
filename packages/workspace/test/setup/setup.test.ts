import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import test from "node:test";
import { setupSchema } from "@sealane/records";
import { enterWorld, jobContext, shell, treeWith } from "../../../../tests/support/job-context.ts";
import { makeWorld } from "../../../../tests/support/world.ts";
import { withWorkspace } from "../../src/index.ts";
import { changedInput } from "../../src/setup/inputs.ts";
import { filesRead, trackingReads } from "../../src/setup/reads.ts";

const TOKEN = "tok_4f9a/Secret+Value";
const FILES = { "package.json": "{}\n", "src/a.js": "a\n", "docs/guide.md": "guide\n", "dist/.keep": "" };

function start(t, env = {}) {
  const world = makeWorld(t);
  world.repo(FILES);
  enterWorld(t, world, env);
  return world;
}

const output = (context, script) =>
  withWorkspace(context, async (workspace) => String((await workspace.run(shell(script))).log));

/** Runs a script as grade would, on the base with some files changed. */
const outputWith = (context, files, script) =>
  withWorkspace(context, async (workspace) => {
    const tree = await treeWith(workspace, files);
    return String((await workspace.run(shell(script, { tree, setupFor: tree }))).log);
  });

for (const mode of ["auto", "copy"]) {
  test(`setup's new files and HOME lie beneath a run, and what it did to tracked files is undone (${mode})`, async (t) => {
    const command = `mkdir -p 'node_modules/x' ~/.cache; echo dep > node_modules/x/i.js; echo home > ~/.cache/h
      echo odd > 'we[i]rd *'; echo changed > src/a.js; rm -r docs dist; mkdir dist; echo built > dist/out; git config a.b c`;
    const context = jobContext(start(t), { setup: { command }, sandbox: { workspace: mode } });
    const script =
      "cat node_modules/x/i.js ~/.cache/h we* src/a.js docs/guide.md dist/.keep dist/out; git config a.b; git status -s";
    assert.equal(await output(context, script), "dep\nhome\nodd\na\nguide\nbuilt\n");
  });

  test(`what setup installed stays out of the patch though the base does not ignore it (${mode})`, async (t) => {
    const command = "mkdir -p node_modules/x .venv; touch node_modules/x/i.js node_modules/x/j.js .venv/cfg";
    await withWorkspace(
      jobContext(start(t), { setup: { command }, sandbox: { workspace: mode } }),
      async (workspace) => {
        const edits =
          "echo 1 > node_modules/x/i.js; rm node_modules/x/j.js; touch .venv/new; echo b > src/b.js; echo c > .venv2";
        const { tree, ignored } = await (await workspace.run(shell(edits))).capture();
        assert.equal(tree, await treeWith(workspace, { "src/b.js": "b\n", ".venv2": "c\n" }));
        assert.deepEqual(ignored.toSorted(), [".venv", "node_modules"]);
      },
    );
  });

  test(`a build in setup runs again for a tree that changes what it read, and for no other (${mode})`, async (t) => {
    const context = jobContext(start(t), { setup: { command: "cat src/* > dist/all" }, sandbox: { workspace: mode } });
    assert.equal(await outputWith(context, { "docs/guide.md": "new\n", "test/a.js": "" }, "cat dist/all"), "a\n");
    assert.equal(context.notes.length, 1);
    assert.equal(await outputWith(context, { "src/a.js": "fixed\n" }, "cat dist/all"), "fixed\n");
    assert.equal(await outputWith(context, { "src/b.js": "b\n" }, "cat dist/all"), "a\nb\n");
    assert.equal(await outputWith(context, { "src/a.js": null, "src/c.js": "c\n" }, "cat dist/all src/*"), "c\nc\n");
    assert.equal(await output(context, "cat dist/all src/*"), "a\na\n");
  });
}

test("jobs at once install once, --fresh installs once more, and a changed manifest installs again", async (t) => {
  const context = jobContext(start(t), { setup: { command: "cat /proc/sys/kernel/random/uuid > stamp" } });
  const batch = async (each, length) =>
    new Set(await Promise.all(Array.from({ length }, (_, i) => outputWith(each, { "src/a.js": `${i}` }, "cat stamp"))));
  const first = await batch(context, 3);
  assert.deepEqual([first.size, context.notes], [1, ["running setup"]]);
  assert.ok(!first.has(await outputWith(context, { "package.json": "{ }" }, "cat stamp")));
  assert.match(context.notes[1], /again.*package\.json/);

  t.mock.getter(
    performance,
    "timeOrigin",
    (
      (now) => () =>
        now
    )(Date.now()),
  );
  const fresh = await batch({ ...context, fresh: true }, 3);
  assert.equal(fresh.size, 1);
  assert.notDeepEqual(fresh, first);
  assert.deepEqual(await batch(context, 1), fresh);
});

test("a file that a command copies is never reported as unread, whatever the workspace lies on", async (t) => {
  await withWorkspace(jobContext(start(t)), async (workspace) => {
    const read = await filesRead(
      await workspace.run({ ...trackingReads(["cp", "src/a.js", "b.js"]), timeoutMs: 60_000 }),
    );
    assert.deepEqual(read ?? ["src/a.js"], ["src/a.js"]);
  });
});

test("named inputs replace the manifests and what was read, and unknown reads make every file an input", () => {
  const changed = (fields, read, path) =>
    changedInput(setupSchema.parse({ command: "x", ...fields }), read, [{ path, before: {}, after: {} }]);
  assert.equal(changed({ inputs: ["deps/*"] }, null, "deps/list"), "deps/list");
  assert.equal(changed({ inputs: ["deps/*"] }, null, "package.json"), undefined);
  assert.equal(changed({}, [], "packages/a/package.json"), "packages/a/package.json");
  assert.equal(changed({}, [], "src/a.js"), undefined);
  assert.equal(changed({}, null, "src/a.js"), "src/a.js");
});

test("a credential that setup wrote to files, names, links or its log is gone from the run, the cache and the log", async (t) => {
  const world = start(t, { NPM_TOKEN: TOKEN, NODE_ENV: "production" });
  const command = `echo "$NPM_TOKEN"; echo "registry=x\n_authToken=$NPM_TOKEN" > ~/.npmrc; chmod 400 ~/.npmrc
    mkdir -p deps/locked; printf 'me:%s' "$NPM_TOKEN" | base64 > deps/locked/auth; chmod 500 deps/locked
    ln -s "$NPM_TOKEN" deps/link; touch deps/tok_4f9a%2FSecret%2BValue; echo $NODE_ENV > deps/mode
    { head -c 1048570 /dev/zero; echo "$NPM_TOKEN"; } > deps/large; git config x.y "$NPM_TOKEN"; echo "$NPM_TOKEN" >> src/a.js`;
  const context = jobContext(world, { setup: { command, env: ["NPM_TOKEN", "NODE_ENV"] } });
  const seen = await output(
    context,
    "env; ls -l deps; cat ~/.npmrc deps/mode deps/large deps/locked/auth .git/config src/a.js",
  );
  const traces = /tok_4f9a|dG9rXzRmOWEv/;
  assert.doesNotMatch(seen + Buffer.concat(context.shown), traces);
  assert.match(seen, /registry=x\n_authToken=x{21}\nproduction\n/);
  assert.equal(spawnSync("grep", ["-rlE", traces.source, context.state.cache.root]).stdout.toString(), "");
});

test("a credential that is a plain word and lies in the layer is refused, and an unset one is named", async (t) => {
  const world = start(t, { PASSWORD: "function" });
  const setup = { command: "echo 'function f() {}' > dep.js", env: ["PASSWORD"] };
  await assert.rejects(
    output(jobContext(world, { setup }), "true"),
    /PASSWORD is a plain word, and workspace\/dep\.js/,
  );
  assert.equal(await output(jobContext(world, { setup: { ...setup, command: "true" } }), "echo ran"), "ran\n");
  await assert.rejects(
    output(jobContext(world, { setup: { ...setup, env: ["ABSENT"] } }), "true"),
    /ABSENT must be set/,
  );
});

test("a patch's code gets no credential from setup unless the job says so", async (t) => {
  const world = start(t, { NPM_TOKEN: TOKEN });
  const setup = { command: 'test -n "$NPM_TOKEN"', env: ["NPM_TOKEN"] };
  const patch = { "package.json": "{ }" };
  const refusal = { code: "setup_failed", message: /does not get NPM_TOKEN.*env_for_patches/ };
  await assert.rejects(outputWith(jobContext(world, { setup }), patch, "true"), refusal);
  assert.equal(
    await outputWith(jobContext(world, { setup: { ...setup, env_for_patches: true } }), patch, "echo ran"),
    "ran\n",
  );
});

test("an agent that starts from a patch gets that patch's dependencies, or the base's if it broke setup", async (t) => {
  const context = jobContext(start(t), { setup: { command: "grep } package.json > installed" } });
  await withWorkspace(context, async (workspace) => {
    const startingFrom = async (manifest) => {
      const tree = await treeWith(workspace, { "package.json": manifest });
      return String((await workspace.run(shell("cat installed", { tree }))).log);
    };
    assert.deepEqual([await startingFrom("{1}\n"), await startingFrom("{")], ["{1}\n", "{}\n"]);
  });
});

test("the signing key cannot be passed to a sandbox", async (t) => {
  const world = start(t, { SEALANE_SIGNING_KEY: TOKEN });
  const context = jobContext(world, { setup: { command: "true", env: ["SEALANE_SIGNING_KEY"] } });
  await assert.rejects(output(context, "true"), { code: "invalid_input" });
});

test("a failure shows the end of the log and is not cached, a timeout says so, and a patch that breaks setup is blamed", async (t) => {
  const world = start(t);
  const failing = jobContext(world, { setup: { command: "seq 5000; echo no such package >&2; exit 7" } });
  const failure = { code: "setup_failed", message: /^setup exited with 7\.[^]{0,2100}no such package/ };
  await assert.rejects(output(failing, "true"), failure);
  await assert.rejects(output(failing, "true"), failure);
  assert.equal(failing.notes.length, 2);

  const direct = jobContext(world, { setup: { command: "echo getaddrinfo EAI_AGAIN host.invalid; seq 5000; false" } });
  await assert.rejects(output(direct, "true"), { message: /went round the proxy/ });

  const slow = jobContext(world, { setup: { command: "sleep 600", timeout_s: 0.5 } });
  await assert.rejects(output(slow, "true"), { code: "setup_failed", message: /setup\.timeout_s/ });

  const picky = jobContext(world, { setup: { command: "grep -q {} package.json" } });
  await assert.rejects(outputWith(picky, { "package.json": "{" }, "true"), {
    code: "setup_broken",
    message: /package\.json/,
  });
});
