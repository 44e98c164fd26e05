import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { codesOf, makeEvidenceWorld } from "../../../tests/support/evidence.ts";
import { checkReceipt, hasFinished, Ledger, markFinished, newRun, runsFolder } from "../src/index.ts";

const fill = (kibibytes) => async (folder) => writeFileSync(join(folder, "file"), Buffer.alloc(kibibytes * 1024, 1));
const keyOf = (kind, name) => ({ kind, inputs: { name } });

function age(path, days) {
  const time = new Date(Date.now() - days * 86_400_000);
  utimesSync(path, time, time);
}

test("gc frees idle folders and abandoned workspaces, and spares a running job's", async (t) => {
  const world = makeEvidenceWorld(t);
  await world.append();
  const [finished, running] = [world.open(), world.open()];
  const idle = await finished.cache.folder(keyOf("snapshot", "idle"), fill(64));
  finished.close();
  const inUse = await running.cache.folder(keyOf("snapshot", "in use"), fill(64));
  const workspace = running.scratch.make();
  const abandoned = join(running.scratch.parent, "of-a-killed-tool");
  mkdirSync(join(abandoned, "closed"), { recursive: true, mode: 0o700 });
  writeFileSync(`${abandoned}.lock`, "");

  const { record, exitCode } = await world.sh("sealane gc");
  assert.deepEqual([exitCode, record.workspaces, record.cache_entries, record.spared], [0, 1, 1, 1]);
  assert.ok(record.freed_bytes >= 64 * 1024);
  assert.deepEqual([idle, abandoned, inUse, workspace].map(existsSync), [false, false, true, true]);
  assert.deepEqual(await world.findings(), []);
});

test("gc keeps agents' results unless it is given --all", async (t) => {
  const world = makeEvidenceWorld(t);
  const state = world.open().create();
  const keys = [keyOf("dispatch", "paid"), keyOf("probe", "free")];
  for (const key of keys) state.cache.set(key, 1);
  state.close();
  await world.sh("sealane gc");
  assert.deepEqual(
    keys.map((key) => state.cache.get(key)),
    [1, undefined],
  );
  await world.sh("sealane gc --all");
  assert.deepEqual(readdirSync(state.cache.root), []);
});

test("gc on no state makes none, and a bad number of days is refused", async (t) => {
  const world = makeEvidenceWorld(t);
  assert.equal((await world.sh("sealane gc --prune-logs 0")).exitCode, 0);
  assert.equal(existsSync(world.state), false);
  assert.equal((await world.sh("sealane gc --prune-logs ''")).exitCode, 2);
});

test("past its cap, the cache drops the folders that were used least recently", async (t) => {
  const world = makeEvidenceWorld(t);
  process.env.SEALANE_CACHE_MIB = "1";
  t.after(() => delete process.env.SEALANE_CACHE_MIB);
  const paths = {};
  for (const [index, name] of ["a", "b", "a", "c", "d"].entries()) {
    const state = world.open().create();
    paths[name] = await state.cache.folder(keyOf("snapshot", name), fill(400));
    age(`${paths[name]}.use`, 10 - index);
    state.close();
  }
  assert.deepEqual(Object.values(paths).map(existsSync), [true, false, true, true]);
});

test("a finishing tool drops run marks and cached values that are a month old", (t) => {
  const state = makeEvidenceWorld(t).open().create();
  const [old, recent] = [newRun("grade"), newRun("grade")];
  for (const run of [old, recent]) markFinished(state, run);
  state.cache.set(keyOf("dispatch", "old"), 1);
  age(join(state.cache.root, readdirSync(state.cache.root)[0]), 31);
  state.cache.set(keyOf("dispatch", "recent"), 1);
  for (const name of [old, "tidied"]) age(join(runsFolder(state), name), 31);

  markFinished(state, newRun("grade"));
  assert.deepEqual(
    [old, recent].map((run) => hasFinished(state, run)),
    [false, true],
  );
  assert.deepEqual(
    ["old", "recent"].map((name) => state.cache.get(keyOf("dispatch", name))),
    [undefined, 1],
  );
});

test("pruning is recorded, keeps doctor, push-gate and bundles working, and covers no later log", async (t) => {
  const world = makeEvidenceWorld(t);
  const [first] = await world.appendMany(2);
  world.idle();
  assert.equal((await world.sh("sealane gc --prune-logs 1")).record.logs, 0);
  assert.equal((await world.sh("sealane gc --prune-logs 0")).record.logs, 4);
  const { objects } = world.open();
  assert.deepEqual(
    [first.blocks.grade.log, first.blocks.dispatch.patch].map((each) => objects.has(each)),
    [false, true],
  );
  assert.deepEqual([world.entries().at(-1).kind, await world.findings()], ["prune", []]);
  checkReceipt(new Ledger(world.open()), first);
  const shared = await world.sh(
    "receipt export -o all.tar && doctor --bundle all.tar && receipt import --state merged all.tar && doctor --state merged",
  );
  assert.deepEqual([shared.exitCode, codesOf(shared)], [0, []]);

  const later = await world.append();
  rmSync(objects.pathOf(later.blocks.grade.log));
  assert.deepEqual(await world.findings(), ["object_missing"]);
  world.idle();
  const again = await world.sh("sealane gc --prune-logs 0");
  assert.deepEqual([again.exitCode, await world.findings()], [3, ["object_missing"]]);
});

test("pruning spares a log that is also a patch, or that a running job has stored or reused", async (t) => {
  const world = makeEvidenceWorld(t);
  const [a, b, c] = await world.appendMany(3);
  await world.append(world.graded({}, { dispatch: { patch: a.blocks.grade.log } }));
  world.idle();
  const running = world.open();
  running.scratch.make();
  running.objects.put(running.objects.get(b.blocks.grade.log));
  running.cache.set(keyOf("dispatch", "reused"), { log: c.blocks.grade.log });

  await world.sh("sealane gc --prune-logs 0");
  const logs = [a, b, c].map(({ blocks }) =>
    [blocks.grade.log, blocks.dispatch.log].map((log) => running.objects.has(log)),
  );
  assert.deepEqual(logs, [
    [true, false],
    [true, false],
    [true, false],
  ]);
});
