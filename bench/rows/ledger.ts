import assert from "node:assert/strict";
import { tmpdir } from "node:os";
import { growthLine, inTurns, memoryLine, peakOf, ratioLine, recordsOf, timed, watched } from "../measure.ts";
import { worldWithReceipts } from "../receipts.ts";
import { timeEmptyNode } from "./jobs.ts";

async function timeDoctor(world) {
  const ms = await timed(world, watched("doctor"));
  const [{ ok, receipts }] = recordsOf(world);
  assert.deepEqual({ ok, receipts }, { ok: true, receipts: world.receipts });
  return ms;
}

async function timeReceipt(world) {
  world.writeGraded("graded.ndjson");
  const ms = await timed(world, "receipt <graded.ndjson");
  const [{ receipt }] = recordsOf(world);
  assert.ok(receipt.verified && receipt.seq > world.receipts);
  return ms;
}

async function timeAppend({ ledger, newClaim }) {
  const claim = newClaim();
  const start = performance.now();
  await ledger.append(claim);
  return performance.now() - start;
}

async function* doctor(t) {
  const world = await worldWithReceipts(t, 1000);
  const [ms, node] = await inTurns(9, [() => timeDoctor(world), () => timeEmptyNode(world)]);
  yield ratioLine("`doctor` on 1,000 receipts", ms, "empty Node", node, 15);
}

async function* longLedger(t) {
  // In memory, because a disk can take a quarter of an hour to write and remove 900,000 objects.
  const disk = tmpdir();
  process.env.TMPDIR = "/dev/shm";
  t.after(() => (process.env.TMPDIR = disk));
  const [short, middle, long] = [
    await worldWithReceipts(t, 10),
    await worldWithReceipts(t, 1000),
    await worldWithReceipts(t, 100_000),
  ];
  const doctors = await inTurns(1, [() => timeDoctor(middle), () => timeDoctor(long)], { warmUp: false });
  yield growthLine("`doctor` on 100,000 receipts", [1000, 100_000], doctors);
  yield memoryLine("`doctor` on 100,000 receipts, memory", 1000, [peakOf(middle, "doctor"), peakOf(long, "doctor")]);

  for (const [how, time] of Object.entries({ "the `receipt` tool": timeReceipt, "the append alone": timeAppend })) {
    const [few, many] = await inTurns(15, [() => time(short), () => time(long)]);
    yield ratioLine(`Appending at 100,000 receipts, ${how}`, many, "at 10", few, 1.2);
  }
}

export const LEDGER_ROWS = { doctor, "long-ledger": longLedger };
