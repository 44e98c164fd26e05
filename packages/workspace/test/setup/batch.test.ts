import assert from "node:assert/strict";
import test from "node:test";
import { startRegistry } from "../../../../tests/support/registry.ts";
import { makeWorld } from "../../../../tests/support/world.ts";

const PIPELINE = "netprobe | g5-gate | dispatch -j 4 | grade -j 4";

test("thirty jobs on one base install once through the pipeline with -j, and no patch holds what was installed", async (t) => {
  const world = makeWorld(t);
  const registry = await startRegistry(t, world);
  world.repo({ "package.json": '{ "dependencies": { "left": "1.0.0" } }', "notes.txt": "" });
  const command = `npm install --registry ${registry.url} --no-audit --no-update-notifier`;
  const job = (index) =>
    world.job({
      id: `job-${index}`,
      setup: { command, egress: [registry.host] },
      agent: { backend: "command", command: `echo ${index} | tee notes.txt node_modules/left/cache` },
      verify: { command: "test -f node_modules/left/index.js && test ! -e node_modules/left/cache" },
    });
  const { exitCode, records, stderr } = await world.sh(PIPELINE, {
    input: Array.from({ length: 30 }, (_, i) => job(i)),
  });
  assert.equal(exitCode, 0, stderr);
  assert.deepEqual(
    records.map(({ dispatch }) => dispatch.files_changed),
    Array.from({ length: 30 }, () => ["notes.txt"]),
  );
  assert.deepEqual(registry.requests, ["/left", "/left/-/left-1.0.0.tgz"]);
});

test("a patch that breaks what setup builds is graded on its own build, and fails", async (t) => {
  const world = makeWorld(t);
  world.repo({ "src/answer": "42\n", "src/other": "", ".gitignore": "dist\n" });
  const job = (id, command) =>
    world.job({
      id,
      setup: { command: "cp -r src dist" },
      agent: { backend: "command", command },
      verify: { command: "grep -q 42 dist/answer" },
    });
  const input = [job("breaks", "echo 0 > src/answer"), job("harmless", "echo 0 > src/other")];
  const { records } = await world.sh(PIPELINE, { input });
  assert.deepEqual(Object.fromEntries(records.map(({ id, grade }) => [id, grade.status])), {
    breaks: "fail",
    harmless: "pass",
  });
});
