import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { pathsIn, textOf } from "@sealane/records";
import { eventually } from "../../../../tests/support/processes.ts";
import { makeWorld } from "../../../../tests/support/world.ts";
import { findParents, makeCgroup } from "../../src/bwrap/cgroups.ts";
import { makeBench } from "../fixtures/bench.ts";
import { uniqueSleep } from "../fixtures/conformance.ts";

// Plain folders stand for a v2 tree, which a host with v1 controllers cannot offer.
function delegatedTree(t, memoryMax) {
  const world = makeWorld(t);
  world.write({
    "cgroup.controllers": "cpu memory pids\n",
    "app.slice/cgroup.procs": "",
    "app.slice/cgroup.subtree_control": "memory pids\n",
    "app.slice/term.scope/cgroup.procs": "",
    "app.slice/term.scope/memory.max": memoryMax,
  });
  return { world, parents: findParents("0::/app.slice/term.scope\n", world.dir) };
}

test("under cgroup v2 a run's group goes beside the tool's own, with the controllers that are delegated", (t) => {
  const { world, parents } = delegatedTree(t, "max\n");
  const slice = world.path("app.slice");
  assert.deepEqual(parents, { version: 2, memory: slice, pids: slice, cpu: undefined });
  const cgroup = makeCgroup(parents, { memory_mb: 64, processes: 10, disk_mb: 1, cpus: 1 });
  const [folder] = cgroup.folders;
  assert.deepEqual(cgroup.joinFiles, [join(folder, "cgroup.procs")]);
  assert.equal(readFileSync(join(folder, "memory.max"), "utf8"), "67108864");
  writeFileSync(join(folder, "memory.events"), "max 40\noom_kill 0\n");
  assert.equal(cgroup.hit(), undefined);
  writeFileSync(join(folder, "pids.events"), "max 1\n");
  assert.equal(cgroup.hit(), "processes");
});

test("a run's group is removed even if it is busy at first", async (t) => {
  const cgroup = makeCgroup(delegatedTree(t, "max\n").parents, { memory_mb: 64, processes: 10, disk_mb: 1 });
  const [folder] = cgroup.folders;
  const removing = cgroup.remove();
  for (const name of readdirSync(folder)) rmSync(join(folder, name));
  await removing;
  assert.ok(!existsSync(folder));
});

test("a run's group never goes where it would escape a memory limit on the tool", (t) => {
  const { parents } = delegatedTree(t, "1073741824\n");
  assert.equal(makeCgroup(parents, { memory_mb: 64, processes: 10, disk_mb: 1 }).isComplete, false);
});

test("a CPU limit is described as in force exactly when the run is in a cgroup that holds it", async (t) => {
  const bench = makeBench(t, { limits: { cpus: 0.5 } });
  const sleep = uniqueSleep();
  const stop = new AbortController();
  const running = bench.run(`exec ${sleep}`, { stop: stop.signal });
  const isSleep = (path) => textOf(`${path}/cmdline`) === `${sleep.replace(" ", "\0")}\0`;
  const membership = textOf(`${await eventually(() => pathsIn("/proc").find(isSleep))}/cgroup`);
  const quotas = [...membership.matchAll(/:([\w,]*):(.*\/sealane-.*)/g)].map(([, controllers, path]) =>
    textOf(join("/sys/fs/cgroup", controllers, path, controllers ? "cpu.cfs_quota_us" : "cpu.max")),
  );
  stop.abort();
  await running;
  const { limits } = await (await bench.open()).describe();
  assert.equal(limits.cpus, quotas.some((quota) => /^50000\b/.test(quota)) ? 0.5 : undefined);
});
