import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import test from "node:test";
import { loadChain, State } from "@sealane/store";
import { DISPATCHED } from "../../../tests/support/agents.ts";
import { FIX, makeWorld, RANGE_PROJECT } from "../../../tests/support/world.ts";
import { dispatchStage } from "../src/stage.ts";
import { byShell, dispatchAll, objectPath, objectText } from "./support.ts";

const NEW_FILE = "diff --git a/a.txt b/a.txt\nnew file mode 100644\n--- /dev/null\n+++ b/a.txt\n@@ -0,0 +1 @@\n+a\n";

test("a batch of workers", async (t) => {
  const world = makeWorld(t);
  world.repo({ ...RANGE_PROJECT, ".gitignore": "*.log\n" });
  const prompt = "-x 'quoted' $HOME\r\n\u00e9\n\n";
  const got = await dispatchAll(world, {
    fix: { ...byShell(`${FIX}; echo Fixed.`), write_allowed: ["src/**"] },
    prompt: {
      ...byShell(
        "cat > prompt.txt; git add -A; git -c user.name=a -c user.email=a@b commit -qm x; od -An -tx1 prompt.txt",
      ),
      prompt,
    },
    outside: { ...byShell(`${FIX}; rm package.json`), write_allowed: ["src/**"] },
    idle: byShell("true"),
    python: byShell("echo > tried.py; /usr/bin/python3 -c 'import tried'"),
    ignored: byShell("for i in $(seq 150); do echo > $i.log; done"),
    crash: byShell(`${FIX}; echo 'it broke' >&2; exit 7`),
    slow: { ...byShell(`${FIX}; sleep 600`), timeout_s: 3 },
    greedy: {
      ...byShell(`${FIX}; for i in 1 2 3 4 5 6; do head -c 1000000 /dev/zero > $i.log; done`),
      sandbox: { limits: { disk_mb: 4 } },
    },
    odd: byShell(`${FIX}; mkfifo pipe; echo Done.`),
    nested: byShell(`${FIX}; git init -q scratch; truncate -s 1G huge`),
    littered: byShell(`${FIX}; echo > new.txt; mkfifo $(seq 20)`),
    moved: byShell("git mv src lib && git -C . mv -f test/ lib/ && git status --short"),
    given: { agent: { backend: "patch", patch: NEW_FILE } },
    "given-outside": { agent: { backend: "patch", patch: NEW_FILE }, write_allowed: ["src/**"] },
    "given-null": { agent: { backend: "patch", patch: null } },
    "given-bad": { agent: { backend: "patch", patch: NEW_FILE.replaceAll("a.txt", "package.json") } },
  });

  await t.test("the patch rebuilds the recorded tree, and nothing unmeasured is counted", () => {
    world.git("apply", "--index", objectPath(world, got.fix.patch));
    assert.equal(world.git("write-tree"), got.fix.tree);
    const { status, files_changed, violations, summary, exit_code, usage, traffic, reused } = got.fix;
    assert.deepEqual(
      [status, files_changed, violations, summary, exit_code, usage, traffic, reused],
      ["pass", ["src/range.js"], [], "Fixed.", 0, null, "none", false],
    );
    assert.equal(objectText(world, got.fix.log), "Fixed.\n");
    assert.equal("provider" in got.fix || "provider" in got.fix.attempts[0], false);
  });
  await t.test("the prompt arrives unchanged, and what the agent commits is in the patch", () => {
    assert.equal(got.prompt.summary.replace(/\s/g, ""), Buffer.from(prompt).toString("hex"));
    assert.deepEqual(got.prompt.files_changed, ["prompt.txt"]);
  });
  await t.test("running Python leaves no bytecode in the patch", () => {
    assert.deepEqual([got.python.status, got.python.files_changed], ["pass", ["tried.py"]]);
  });
  await t.test("a change outside write_allowed fails, and is still stored", () => {
    assert.deepEqual([got.outside.status, got.outside.code], ["fail", "scope_violation"]);
    assert.deepEqual(got.outside.violations, ["package.json"]);
    assert.match(objectText(world, got.outside.patch), /deleted file/);
    assert.equal(got["given-outside"].code, "scope_violation");
  });
  await t.test("no change is empty_patch, and ignored files are listed up to a cap", () => {
    assert.deepEqual([got.idle.code, got.ignored.code, got["given-null"].code], Array(3).fill("empty_patch"));
    assert.deepEqual([got.ignored.ignored.count, got.ignored.ignored.paths.length], [150, 100]);
    assert.match(got.ignored.message, /ignored files: 1\.log/);
  });
  await t.test("an agent that fails or runs late keeps its work", () => {
    assert.deepEqual([got.crash.status, got.crash.code, got.crash.exit_code], ["error", "agent_failed", 7]);
    assert.match(got.crash.message, /status 7: it broke/);
    assert.deepEqual([got.slow.code, got.slow.class, got.slow.exit_code], ["timeout", "timeout", null]);
    assert.deepEqual([got.crash.patch, got.slow.patch], [got.fix.patch, got.fix.patch]);
    assert.equal(got.crash.attempts.length, 1);
  });
  await t.test("a sandbox limit, and a change that no patch can carry, fail with their own codes", () => {
    assert.deepEqual([got.greedy.code, got.greedy.patch], ["disk_limit", got.fix.patch]);
    assert.deepEqual([got.odd.code, got.odd.summary], ["unsupported_change", "Done."]);
  });
  await t.test("what a patch cannot hold costs none of the other work", () => {
    for (const { code, patch } of [got.odd, got.nested, got.littered]) {
      assert.deepEqual([code, patch], ["unsupported_change", got.fix.patch]);
    }
    assert.match(got.nested.message, /^scratch\/\.git: .* The rest of the work/);
    assert.match(got.littered.message, /The work on tracked files/);
  });
  await t.test("git moves a folder of the base", () => {
    assert.equal(got.moved.summary, "R  src/range.js -> lib/range.js\nR  test/range.test.js -> lib/test/range.test.js");
    assert.deepEqual(got.moved.files_changed, [
      "lib/range.js",
      "lib/test/range.test.js",
      "src/range.js",
      "test/range.test.js",
    ]);
  });
  await t.test("the patch back end runs nothing", () => {
    assert.deepEqual([got.given.status, got.given.files_changed, got.given.attempts], ["pass", ["a.txt"], []]);
    assert.equal(got["given-bad"].code, "patch_rejected");
  });

  await t.test("start_from is cumulative, for the scope too", async () => {
    const start_from = got.fix.patch;
    const next = await dispatchAll(world, {
      more: { ...byShell("grep -c 'from + 1' src/range.js > b.txt"), start_from },
      idle: { ...byShell("true"), start_from },
      undo: { ...byShell("git checkout -q src"), start_from },
      launder: { ...byShell("echo > src/b.js"), start_from: got.outside.patch, write_allowed: ["src/**"] },
      given: { agent: { backend: "patch", patch: NEW_FILE }, start_from },
    });
    assert.deepEqual([next.more.status, next.more.files_changed], ["pass", ["b.txt", "src/range.js"]]);
    assert.deepEqual([next.idle.code, next.undo.code], ["empty_patch", "empty_patch"]);
    assert.match(next.undo.message, /undid start_from/);
    assert.deepEqual(next.launder.violations, ["package.json"]);
    assert.deepEqual(next.given.files_changed, ["a.txt", "src/range.js"]);
  });
  await t.test("a start_from that was made for another base is refused by name", async () => {
    world.write({ "src/range.js": "Rewritten\n" }, "repo");
    world.git("commit", "-qam", "Rewrite");
    const { fix } = await dispatchAll(world, { fix: { start_from: got.fix.patch } });
    assert.deepEqual([fix.code, fix.message.split(":")[0]], ["patch_rejected", "start_from"]);
  });
});

test("work is reused until something that it depends on changes", async (t) => {
  const world = makeWorld(t);
  world.repo();
  world.env.FLAVOUR = "mild";
  const unique = "cat /proc/sys/kernel/random/uuid > made.txt";
  const job = { ...byShell(unique, { env: [] }), prompt: "One" };
  const changes = {
    same: {},
    verify: { verify: { command: "true" } },
    scope: { write_allowed: ["**"] },
    timeout: { timeout_s: 99 },
    prompt: { prompt: "Two" },
    command: byShell(`${unique} #`),
    sandbox: { sandbox: { env: { TZ: "UTC" } } },
    setup: { setup: { command: "true" } },
    lost: {},
  };
  const others = { variable: byShell(unique, { env: ["FLAVOUR"] }), error: byShell(`${unique}; false`) };
  const alike = Object.fromEntries(Object.keys(changes).map((id) => [id, job]));
  const first = await dispatchAll(world, { ...alike, ...others, scope: { ...job, write_allowed: ["src/**"] } });
  assert.equal(first.scope.code, "scope_violation");
  assert.equal(new Set(Object.values(first).map(({ patch }) => patch)).size, 11);

  rmSync(objectPath(world, first.lost.patch));
  world.env.FLAVOUR = "hot";
  const changed = Object.fromEntries(Object.entries(changes).map(([id, change]) => [id, { ...job, ...change }]));
  const second = await dispatchAll(world, { ...changed, ...others });
  for (const [id, block] of Object.entries(second)) {
    const isReused = ["same", "verify", "scope", "timeout"].includes(id);
    assert.deepEqual(
      [id, block.reused, block.patch === first[id].patch, block.reused_from],
      [id, isReused, isReused, isReused ? first[id].digest : undefined],
    );
  }
  assert.deepEqual([second.scope.status, second.scope.violations], ["pass", []]);

  const fresh = await dispatchAll(world, { same: job }, { line: `${DISPATCHED} --fresh` });
  assert.notEqual(fresh.same.patch, first.same.patch);
  const after = await dispatchAll(world, { same: job });
  assert.equal(after.same.reused_from, fresh.same.digest);
});

test("a passed secret gets into no patch, summary, log or other part of the state", async (t) => {
  const world = makeWorld(t);
  mkdirSync(world.state, 0o755);
  const secret = "tok-9f31c2d47be0a865";
  const known = "already-in-the-base-0123";
  world.repo({ ...RANGE_PROJECT, "known.txt": `${known}\n` });
  Object.assign(world.env, { API_TOKEN: secret, KNOWN: known, NODE_ENV: "production" });
  const using = (command) => byShell(command, { env: ["API_TOKEN", "KNOWN", "NODE_ENV"] });
  const got = await dispatchAll(world, {
    says: using(`${FIX}; echo "have $API_TOKEN"; echo $API_TOKEN >&2`),
    encodes: using(`${FIX}; printf %s $API_TOKEN | base64 -w 8`),
    plain: using(`${FIX}; echo "key=$API_TOKEN" > conf.txt`),
    binary: using(`${FIX}; printf '\\0%s' $API_TOKEN > conf.bin`),
    encoded: using(`${FIX}; echo $API_TOKEN | base64 -w 8 > conf.txt`),
    name: using(`${FIX}; echo > $API_TOKEN.txt`),
    link: using(`${FIX}; ln -s $API_TOKEN link`),
    crash: using("echo $API_TOKEN | tee conf.txt; exit 1"),
    refused: using("mkfifo $API_TOKEN"),
    honest: using("echo $NODE_ENV >> known.txt"),
  });

  assert.deepEqual([got.says.status, got.says.summary], ["pass", "have [redacted]"]);
  assert.deepEqual(got.says.keys_searched, ["API_TOKEN", "KNOWN", "NODE_ENV"]);
  assert.match(got.encodes.summary, /^\[withheld/);
  for (const id of ["plain", "binary", "encoded", "name", "link", "crash"]) {
    assert.deepEqual([id, got[id].status, got[id].code], [id, "fail", "secret_leaked"]);
  }
  assert.match(got.plain.message, /API_TOKEN is in conf\.txt/);
  assert.match(objectText(world, got.plain.patch), /\+key=\[redacted\]/);
  assert.deepEqual([got.encoded.patch, got.name.patch], [got.says.patch, got.says.patch]);
  assert.match(got.refused.message, /^\[redacted\]: git cannot hold/);
  assert.equal(got.honest.status, "pass");

  const files = readdirSync(world.state, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  assert.ok(files.length > 20);
  for (const name of ["objects", "cache"]) assert.equal(statSync(world.path("state", name)).mode & 0o077, 0, name);
  for (const { parentPath, name } of files) assert.ok(!readFileSync(`${parentPath}/${name}`).includes(secret), name);
});

test("a variable that is to be passed and is not set stops the job before it starts", async (t) => {
  const world = makeWorld(t);
  world.repo();
  const line = "netprobe | API_TOKEN=set-for-the-gate g5-gate | dispatch";
  const { fix } = await dispatchAll(world, { fix: byShell(FIX, { env: ["API_TOKEN"] }) }, { line });
  assert.deepEqual([fix.code, fix.attempts], ["missing_key", undefined]);
  assert.match(fix.message, /API_TOKEN is not set/);
});

test("a submodule or an LFS file that is not there is listed", async (t) => {
  const world = makeWorld(t);
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${"2".repeat(64)}\nsize 9\n`;
  world.repo({ ...RANGE_PROJECT, ".gitattributes": "*.bin filter=lfs -text\n", "model.bin": pointer });
  world.git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},vendor/lib`);
  world.git("commit", "-qm", "Add a submodule");
  const { fix } = await dispatchAll(world, { fix: {} });
  assert.deepEqual([fix.status, fix.missing_submodules], ["pass", { count: 1, paths: ["vendor/lib"] }]);
  assert.deepEqual(fix.missing_lfs, { count: 1, paths: ["model.bin"] });
});

test("a job that was admitted in another boot or for another sandbox does not start, but an old probe serves", async (t) => {
  const world = makeWorld(t);
  world.repo();
  const { record } = await world.sh("netprobe | g5-gate", { input: [world.job()] });
  const state = new State(world.state);
  t.after(() => state.close());
  const { pinned, blocks } = loadChain(state.objects, record.gate.digest);
  const context = { job: pinned.job, state, signal: new AbortController().signal, note() {}, live() {} };
  const runWith = (change) =>
    dispatchStage().run({ ...context, blocks: { ...blocks, probe: { ...blocks.probe, ...change } } });

  for (const change of [{ boot_id: "another" }, { sandbox_digest: record.gate.digest }]) {
    const { problem, fields } = await runWith(change);
    assert.deepEqual([problem.code, fields], ["probe_stale", {}]);
  }
  const { problem, fields } = await runWith({ probed_at: "2020-01-01T00:00:00Z" });
  assert.deepEqual([problem, fields.files_changed], [undefined, ["src/range.js"]]);
});
