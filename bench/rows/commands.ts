import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { toLines } from "../../tests/support/world.ts";
import { count, growthLine, inTurns, recordsOf, timed } from "../measure.ts";
import { worldWithReceipts } from "../receipts.ts";
import { EDITED, newJob, timeJobs, worldWith } from "../work.ts";

const newJobs = (length) => Array.from({ length }, () => newJob());
const printsOneEach = (world, size) => recordsOf(world).length === size;

/** One command at two sizes. `prepare` makes a world of a size, and `check` shows that the work was done. */
async function atSizes(work, sizes, { prepare, line, check }) {
  const worlds = [await prepare(sizes[0]), await prepare(sizes[1])];
  const measures = worlds.map((world, index) => async () => {
    const ms = await timed(world, line);
    assert.ok(await check(world, sizes[index]), line);
    return ms;
  });
  return growthLine(work.replace("#", count(sizes[1])), sizes, await inTurns(1, measures, { warmUp: false }));
}

function writing(world, files) {
  world.write(files);
  return world;
}

async function* start(t) {
  const sizes = [2000, 20_000];
  yield await atSizes("`sealane init`, # files", sizes, {
    prepare(size) {
      const world = worldWith(t, size);
      world.repo({ "package.json": '{ "scripts": { "test": "node --test" } }' });
      return world;
    },
    line: "npm_config_registry=http://127.0.0.1:9 sealane init repo",
    check: (world) => existsSync(world.path("jobs.ndjson")),
  });
  yield await atSizes("`sealane check`, # files, cold", sizes, {
    prepare: (size) =>
      writing(worldWith(t, size), { "jobs.ndjson": toLines([newJob({ verify: { command: "true" } })]) }),
    line: "sealane check jobs.ndjson",
    check: (world) => recordsOf(world)[0].ok,
  });
}

async function* watch(t) {
  yield await atSizes("`sealane status`, # jobs", [1000, 10_000], {
    async prepare(size) {
      const world = writing(worldWith(t, 100), { "jobs.ndjson": toLines(newJobs(size)) });
      await timed(world, "proxy-render <jobs.ndjson");
      return world;
    },
    line: "sealane status",
    check: printsOneEach,
  });
  yield await atSizes("`sealane logs`, from a ledger of # receipts", [500, 5000], {
    async prepare(size) {
      const world = await worldWithReceipts(t, size);
      await timed(world, "rm -r state/cache/live; jq -r 'select(.id).id' state/ledger.ndjson | tail -n 1 >id");
      return world;
    },
    line: 'sealane logs "$(<id)"',
    check: async (world) => (await world.sh("grep -f id out")).exitCode === 0,
  });
}

async function* regrade(t) {
  yield await atSizes("`doctor --regrade`, # jobs", [20, 200], {
    async prepare(size) {
      const world = worldWith(t, 100);
      await timeJobs(world, "sealane run -j 4", newJobs(size));
      return world;
    },
    line: "doctor --jobs jobs.ndjson --regrade",
    check: (world, size) => recordsOf(world).at(-1).regraded === size,
  });
}

async function* importRows(t) {
  yield await atSizes("`sealane import swe-bench`, # rows", [1000, 10_000], {
    prepare(length) {
      const world = worldWith(t, 100);
      const row = {
        repo: "a/b",
        base_commit: world.git("rev-parse", "HEAD"),
        patch: `--- a/${EDITED}\n+++ b/${EDITED}\n@@ -0,0 +1 @@\n+fixed\n`,
        test_patch: "--- /dev/null\n+++ b/tests/test_a.py\n@@ -0,0 +1 @@\n+def test_a(): pass\n",
        FAIL_TO_PASS: ["tests/test_a.py::test_a"],
        PASS_TO_PASS: Array.from({ length: 100 }, (_, n) => `tests/test_b.py::test_${n}`),
      };
      const rows = Array.from({ length }, (_, n) => ({ ...row, instance_id: `a__b-${n}` }));
      return writing(world, { "rows.jsonl": toLines(rows) });
    },
    line: "sealane import swe-bench rows.jsonl --predictions gold --repo repo --command 'pytest --junitxml=$REPORT {files}'",
    check: printsOneEach,
  });
}

export const COMMAND_ROWS = { start, watch, regrade, import: importRows };
