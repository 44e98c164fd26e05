import assert from "node:assert/strict";
import test from "node:test";
import { GRADED, makeWorld } from "../../../tests/support/world.ts";

test("grade judges workers by their tests and reviewers by their answers, and keeps each run's log", async (t) => {
  const world = makeWorld(t);
  world.repo();
  const review = (id, answer) =>
    world.job({
      id,
      role: "reviewer",
      agent: { backend: "command", command: `echo '{"approve":true,"why":"fine"}'` },
      output_schema: { type: "object" },
      verify: { answer },
    });
  const jobs = [
    world.job(),
    world.job({
      id: "break",
      agent: { backend: "command", command: "echo 'export const range = () => [1, 2, 3];' > src/range.js" },
    }),
    review("agree", { approve: true }),
    review("differ", { approve: false }),
    world.job({
      id: "greedy",
      sandbox: { limits: { disk_mb: 4 } },
      verify: { command: "for i in 1 2 3 4 5 6; do head -c 1000000 /dev/zero > $i.log; done" },
    }),
  ];
  const { exitCode, records } = await world.sh(GRADED, { input: jobs });
  assert.deepEqual(
    records.map(({ id, grade }) => [id, grade.status, grade.code, grade.evidence]),
    [
      ["fix", "pass", undefined, "fixed"],
      ["break", "fail", "tests_failed", "fixed"],
      ["agree", "pass", undefined, "answer"],
      ["differ", "fail", "answer_mismatch", "answer"],
      ["greedy", "fail", "disk_limit", "exit_code"],
    ],
  );
  assert.equal(exitCode, 1);
  const { broken, report, runs } = records[1].grade;
  assert.deepEqual(broken, ["starts at from"]);
  assert.equal(runs[1].report, records[0].grade.runs[1].report);
  assert.match((await world.sh(`receipt cat ${report}`)).stdout, /^not ok 1 - starts at from/m);
});
