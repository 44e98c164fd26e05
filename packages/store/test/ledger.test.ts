import assert from "node:assert/strict";
import { appendFileSync, readFileSync, renameSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import test from "node:test";
import { FAILED_GRADE, makeEvidenceWorld } from "../../../tests/support/evidence.ts";
import { checkReceipt, ENTRY_BYTES, Ledger } from "../src/index.ts";

/** Leaves the state as a writer does that dies with `written` of its line on the disk. */
async function crashWhileAppending(world, written) {
  const { file, intent } = new Ledger(world.open()).place;
  const [before, anchor] =
    world.lines().length > 0 ? [readFileSync(world.ledgerPath), readFileSync(file)] : [Buffer.alloc(0)];
  await world.append();
  renameSync(file, intent);
  if (anchor) writeFileSync(file, anchor);
  writeFileSync(
    world.ledgerPath,
    Buffer.concat([before, written(readFileSync(world.ledgerPath).subarray(before.length))]),
  );
}

const CRASHES = {
  "before the line": [0, (line) => line.subarray(0, 0)],
  "within the line": [1, (line) => line.subarray(0, 100)],
  "before the anchor moved": [1, (line) => line],
  "that left zeros for the line": [1, (line) => Buffer.alloc(line.length)],
};
for (const [when, [survivors, written]] of Object.entries(CRASHES)) {
  for (const earlier of [0, 2]) {
    test(`a crash ${when}, after ${earlier} receipts, is no tampering and the next writer mends it`, async (t) => {
      const world = makeEvidenceWorld(t);
      await world.appendMany(earlier);
      await crashWhileAppending(world, written);
      assert.deepEqual(await world.findings(), earlier ? [] : ["nothing_recorded"]);
      const { blocks } = await world.append();
      assert.equal(blocks.receipt.seq, earlier + survivors + 1);
      assert.deepEqual(await world.findings(), []);
    });
  }
}

for (const [what, written] of Object.entries({
  "other bytes than were announced": (line) => Buffer.from(line.toString().replace('"job-', '"bob-')),
  "more bytes than were announced": (line) => Buffer.concat([line, line]),
})) {
  test(`a crash does not excuse ${what}`, async (t) => {
    const world = makeEvidenceWorld(t);
    await world.append();
    await crashWhileAppending(world, written);
    assert.deepEqual(await world.findings(), ["ledger_line_appended"]);
    await assert.rejects(world.append(), { code: "anchor_mismatch" });
  });
}

test("a ledger that departs from its anchor is left as it is, and the message names the way out", async (t) => {
  for (const tamper of [
    rmSync,
    truncateSync,
    (path) => appendFileSync(path, "{"),
    (path) => writeFileSync(path, readFileSync(path, "utf8").replace("job-1", "bob-1")),
  ]) {
    const world = makeEvidenceWorld(t);
    await world.appendMany(2);
    tamper(world.ledgerPath);
    const [lines, findings] = [world.lines(), await world.findings()];
    await assert.rejects(world.append(), { code: "anchor_mismatch", message: /receipt reanchor/ });
    assert.deepEqual([world.lines(), await world.findings()], [lines, findings]);
  }
});

test("limit: appending reads only the ledger's end, so an early edit is left for doctor to find", async (t) => {
  const world = makeEvidenceWorld(t);
  await world.appendMany(2);
  world.writeLines(world.lines().map((line) => line.replace("job-0", "bob-0")));
  await world.append();
  assert.deepEqual(await world.findings(), ["ledger_line_edited"]);
});

test("the writer refuses a line that the reader would refuse, and writes the longest that it accepts", async (t) => {
  const world = makeEvidenceWorld(t);
  await world.append();
  const ledger = new Ledger(world.open());
  const reasonOf = (length) => ({
    kind: "reanchor",
    reason: "x".repeat(length),
    found: "",
    previous: null,
    discarded_bytes: 0,
  });
  await ledger.append(reasonOf(0));
  const room = ENTRY_BYTES - world.lines()[1].length;
  await assert.rejects(ledger.append(reasonOf(room + 1)), { code: "object_too_large" });
  await ledger.append(reasonOf(room));
  await world.append();
  assert.deepEqual([world.lines().length, await world.findings()], [4, []]);
});

test("push-gate's check accepts each verified receipt in any order, also after pushes were recorded", async (t) => {
  const world = makeEvidenceWorld(t);
  const chains = await world.appendMany(4);
  const ledger = new Ledger(world.open());
  for (const chain of [chains[2], chains[0], chains[3], chains[1]]) {
    checkReceipt(ledger, chain);
    await ledger.append({
      kind: "push",
      id: chain.pinned.job.id,
      receipt: chain.blocks.receipt.hash,
      commit: "a".repeat(40),
      branch: "b",
      remote: ".",
    });
  }
  assert.deepEqual([world.lines().length, await world.findings()], [8, []]);
});

test("push-gate's check reads no line twice over a batch, and none before the first receipt", async (t) => {
  const world = makeEvidenceWorld(t);
  const chains = await world.appendMany(30);
  const ledger = new Ledger(world.open());
  const lines = ledger.file.lines.bind(ledger.file);
  let read = 0;
  t.mock.method(ledger.file, "lines", function* (...range) {
    for (const line of lines(...range)) yield (read++, line);
  });
  for (const chain of chains.slice(20)) checkReceipt(ledger, chain);
  // Each later job reads its own line again.
  assert.equal(read, 10 + 9);
});

test("push-gate's check refuses a failure, a borrowed receipt, a wrong place and a broken chain", async (t) => {
  const world = makeEvidenceWorld(t);
  const good = await world.append(world.graded());
  const failed = await world.append(world.graded({}, FAILED_GRADE));
  await world.append();
  const check =
    (chain, receipt = chain.blocks.receipt) =>
    () =>
      checkReceipt(new Ledger(world.open()), { ...chain, blocks: { ...chain.blocks, receipt } });

  check(good)();
  assert.throws(check(failed), { code: "receipt_failed" });
  assert.throws(check(world.graded()), { code: "receipt_missing" });
  assert.throws(check(world.graded(), good.blocks.receipt), { code: "receipt_unbound" });
  assert.throws(check(good, { ...good.blocks.receipt, offset: 7 }), { code: "receipt_unbound" });
  assert.throws(check(good, { ...good.blocks.receipt, seq: 2 }), { code: "receipt_unbound" });

  const lines = world.lines();
  world.writeLines(lines.with(1, lines[1].replace("One test", "Two test")));
  assert.throws(check(good), { code: "receipt_unbound" });
  world.writeLines(lines.slice(0, 2));
  assert.throws(check(good), { code: "anchor_mismatch" });
});
