import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import test from "node:test";
import { digestOf } from "../../../packages/records/src/index.ts";
import { reanchor } from "../../../packages/store/src/index.ts";
import { makeEvidenceWorld } from "../../../tests/support/evidence.ts";
import { BIN, ROOT } from "../../../tests/support/world.ts";
import { importBundles } from "../src/commands/import.ts";

/** Puts the world back and kills a tool at its first write, then at its second, and so on until it gets through. */
async function killAtEachWrite(world, line, input, afterKill) {
  const restore = world.backUp("state", "home");
  for (let step = 1; ; step++) {
    restore();
    const env = { KILL_AT_WRITE: String(step) };
    const result = await world.sh(`node --require ${ROOT}/tests/support/kill-at-write.cjs ${BIN}/${line}; exit $?`, {
      input,
      env,
    });
    if (result.exitCode !== 137) {
      assert.equal(result.exitCode, 0, result.stderr);
      assert.ok(step > 2, "the tool was hardly ever killed");
      return result;
    }
    await afterKill(result, `${line}, killed at write ${step}`);
  }
}

const besides = (findings, ...expected) => findings.filter((code) => !expected.includes(code));

test("receipt, killed at each write from its first use on, loses no printed receipt and never forks", async (t) => {
  const world = makeEvidenceWorld(t);
  const input = world.records(world.graded());
  let printed = 0;
  await killAtEachWrite(world, "receipt", input, async ({ records }, where) => {
    assert.deepEqual(besides(await world.findings(), ...(records.length > 0 ? [] : ["nothing_recorded"])), [], where);
    await world.append();
    assert.deepEqual(await world.findings(), [], where);
    for (const { receipt } of records) assert.equal(digestOf(world.lines()[receipt.seq - 1]), receipt.hash, where);
    printed += records.length;
  });
  assert.ok(printed > 0);
});

test("close and pruning, killed at each write, leave a state that doctor accepts and the next writer extends", async (t) => {
  const world = makeEvidenceWorld(t);
  const input = world.records(await world.append());
  for (const line of ["receipt close --jobs -", "sealane gc --prune-logs 0"]) {
    await killAtEachWrite(world, line, input, async (_result, where) => {
      assert.deepEqual(await world.findings(), [], where);
      await world.append();
      assert.deepEqual(await world.findings(), [], where);
    });
  }
});

test("a re-anchoring, killed at each write, is finished by running it again", async (t) => {
  const world = makeEvidenceWorld(t);
  await world.appendMany(3);
  world.writeLines([world.lines()[0], "damaged"]);
  const options = { reason: "Again", formerKeys: [], discard: true };
  await killAtEachWrite(world, "receipt reanchor --reason Damaged --discard", "", async (_result, where) => {
    await reanchor(world.open(), options);
    assert.deepEqual(
      [world.entries().map(({ kind }) => kind), await world.findings()],
      [["receipt", "reanchor"], []],
      where,
    );
  });
});

test("an import, killed at each write, is finished by running it again, and counts the job once", async (t) => {
  const world = makeEvidenceWorld(t);
  await world.append();
  world.idle();
  await world.sh("receipt export -o e.tar; rm -r state/* home/.local");
  await killAtEachWrite(world, "receipt import e.tar", "", async (_result, where) => {
    assert.deepEqual(besides(await world.findings(), "nothing_recorded"), [], where);
    const session = {
      signal: new AbortController().signal,
      state: async () => world.open(),
      write: async () => undefined,
    };
    await importBundles.run({ bundles: [world.path("e.tar")] }, session);
    assert.deepEqual(
      [world.entries().map(({ kind }) => kind), await world.findings()],
      [["receipt", "import"], []],
      where,
    );
  });
});

test("the other tools, killed at each write, recover when they run again", async (t) => {
  const world = makeEvidenceWorld(t).withRepo();
  await world.sh("mkdir state");
  let input = [
    world.job({ agent: { backend: "command", command: "echo new > file" }, verify: { command: "test -s file" } }),
  ];
  for (const line of ["netprobe", "g5-gate", "dispatch", "grade", "receipt", "push-gate --push ."]) {
    const recover = async (_result, where) => {
      const { exitCode, stderr } = await world.sh(line, { input });
      assert.equal(exitCode, 0, `${where}: ${stderr}`);
      assert.deepEqual(besides(await world.findings(), "nothing_recorded"), [], where);
      assert.deepEqual(readdirSync(world.path("state/cache/scratch")), [], where);
    };
    // The first test covers receipt.
    ({ records: input } = await (line === "receipt"
      ? world.sh(line, { input })
      : killAtEachWrite(world, line, input, recover)));
  }
  assert.equal((await world.sh("doctor --jobs - --repo repo --commit sealane/fix", { input })).exitCode, 0);
});
