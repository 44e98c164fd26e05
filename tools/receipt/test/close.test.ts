import assert from "node:assert/strict";
import { appendFileSync } from "node:fs";
import test from "node:test";
import fc from "fast-check";
import { readWantedJobs } from "../../../packages/stage/src/index.ts";
import { codesOf, FAILED_GRADE, makeEvidenceWorld } from "../../../tests/support/evidence.ts";
import { toLines } from "../../../tests/support/world.ts";
import { Examination } from "../../doctor/src/examine.ts";
import { closeBatch } from "../src/commands/close.ts";

test("close records the outcome, and takes no record's word for a pass", async (t) => {
  const world = makeEvidenceWorld(t);
  const [done, claimed] = [world.graded({ id: "done" }), world.graded({ id: "claimed" })];
  await world.append(done);
  const [doneRecord, claimedRecord] = world.records(done, claimed);
  const input = [doneRecord, { ...claimedRecord, receipt: { status: "pass", verified: true } }];

  const failed = await world.sh("receipt close --jobs -", { input });
  assert.deepEqual([failed.exitCode, codesOf(failed)], [1, ["receipt_missing"]]);
  await world.append(claimed);
  assert.equal((await world.sh("receipt close --jobs -", { input })).exitCode, 0);
  const closings = world.entries().filter(({ kind }) => kind === "close");
  assert.deepEqual(
    closings.map(({ outcome, jobs, verified }) => [outcome, jobs, verified]),
    [
      ["failed", 2, 1],
      ["succeeded", 2, 2],
    ],
  );
  assert.deepEqual(await world.findings(), []);
});

test("close writes nothing for an empty list, a bad line or a dead producer", async (t) => {
  const world = makeEvidenceWorld(t);
  const [record] = world.records(await world.append());
  for (const [input, exitCode] of [
    ["", 2],
    [`${toLines([record])}oops\n`, 2],
    [[{ ...record, run: "grade-dead" }], 3],
  ]) {
    assert.equal((await world.sh("receipt close --jobs -", { input })).exitCode, exitCode);
  }
  assert.equal(world.lines().length, 1);
});

const EVENTS = {
  passed: (world, id) => world.append(world.graded({ id })),
  failed: (world, id) => world.append(world.graded({ id }, FAILED_GRADE)),
  passedUnderOtherPolicy: (world, id) => world.append(world.graded({ id, write_allowed: ["src/**"] })),
  passedOtherTask: (world, id) => world.append(world.graded({ id, prompt: "Something else." })),
  forged: (world, id) => world.append(world.graded({ id }, { gate: null })),
  async damaged(world, id) {
    const { blocks } = await EVENTS.passed(world, id);
    appendFileSync(world.open().objects.pathOf(blocks.grade.log), "!");
  },
};

test("close says succeeded exactly when doctor does, and both agree with a plain model", async (t) => {
  const kind = fc.oneof(
    { weight: 3, arbitrary: fc.constant("passed") },
    { weight: 2, arbitrary: fc.constantFrom(...Object.keys(EVENTS)) },
  );
  const history = fc.array(fc.tuple(kind, fc.constantFrom("a", "b")), { maxLength: 5 });
  const outcomes = new Set();
  const property = fc.asyncProperty(history, fc.subarray(["a", "b"], { minLength: 1 }), async (events, ids) => {
    const world = makeEvidenceWorld(t);
    for (const [event, id] of events) await EVENTS[event](world, id);
    world.write({ jobs: toLines(ids.map((id) => world.job({ id, repo: world.path("repo") }))) });
    const [state, { signal }] = [world.open().create(), new AbortController()];
    const session = { signal, state: async () => state, write: async () => undefined, note: () => undefined };
    const isAccepted = async () => (await new Examination({ jobs: world.path("jobs") }, session).run()) === 0;

    const isSound = events.every(([event]) => event !== "forged" && event !== "damaged");
    const expected = isSound && ids.every((id) => events.findLast(([, each]) => each === id)?.[0] === "passed");
    const before = await isAccepted();
    const { outcome } = await closeBatch(state, (await readWantedJobs(world.path("jobs"), state, signal)).jobs, signal);
    assert.deepEqual([before, outcome === "succeeded", await isAccepted()], [expected, expected, expected]);
    outcomes.add(outcome);
  });
  await fc.assert(property, { seed: 5, numRuns: 40 });
  assert.equal(outcomes.size, 2);
});
