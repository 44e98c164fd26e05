import assert from "node:assert/strict";
import test from "node:test";
import { GRADED, makeWorld, toLines } from "../../../../tests/support/world.ts";

const diff = (path, before, after) =>
  `--- a/${path}\n+++ b/${path}\n@@ -1 +1,${after.length} @@\n-${before}\n${after.map((line) => `+${line}\n`).join("")}`;
const patchTo = (body) => diff("calc.py", "def size(text): return 1", [`def size(text): return ${body}`]);
const TESTS = diff("tests/test_calc.py", "def test_old(): pass", [
  "import calc, pytest",
  "def test_old(): pass",
  "def test_unrelated(): assert False",
  "@pytest.mark.parametrize('text', ['a b', 'a cd'])",
  "def test_size(text): assert calc.size(text) == len(text)",
]);

function makeDataSet(t, count = 1) {
  const world = makeWorld(t);
  world.repo(
    { "calc.py": "def size(text): return 1\n", "tests/test_calc.py": "def test_old(): pass\n" },
    "clones/psf__requests",
  );
  const rows = Array.from({ length: count }, (_, at) => ({
    instance_id: `psf__requests-${at}`,
    repo: "psf/requests",
    version: "2.0",
    base_commit: world.git("-C", "clones/psf__requests", "rev-parse", "HEAD"),
    problem_statement: "size() is wrong.",
    patch: patchTo("len(text)"),
    test_patch: TESTS,
    FAIL_TO_PASS: JSON.stringify(["tests/test_calc.py::test_size[a"]),
    PASS_TO_PASS: ["test_old"],
  }));
  world.write({ "rows.jsonl": toLines(rows) });
  return {
    world,
    rows,
    run: (flags, file = "rows.jsonl") => world.sh(`sealane import swe-bench ${file} --repos clones ${flags}`),
  };
}

test("imported predictions are graded: a fix passes, half a fix fails, and null is an empty patch", async (t) => {
  const { world, rows, run } = makeDataSet(t, 4);
  const patches = [patchTo("len(text)").trimEnd(), patchTo("3"), null];
  world.write({
    "preds.jsonl": toLines(
      patches.map((model_patch, at) => ({ instance_id: rows[at].instance_id, model_patch, model_name_or_path: "m" })),
    ),
  });
  const { records, stderr } = await run(`--predictions preds.jsonl | ${GRADED}`);
  assert.deepEqual(
    records.map(({ failure }) => failure?.code),
    [undefined, "tests_failed", "empty_patch"],
  );
  assert.deepEqual([records[0].grade.evidence, records[0].meta.swe_bench.model_name_or_path], ["fixed", "m"]);
  assert.match(stderr, /No prediction, so no job, for psf__requests-3/);
});

test("a list, lines, an object by id, a byte order mark and CRLF give the same jobs", async (t) => {
  const { world, rows, run } = makeDataSet(t, 2);
  const byId = Object.fromEntries(
    rows.map((row) => [row.instance_id, { model_patch: row.patch, model_name_or_path: "gold" }]),
  );
  world.write({
    "rows.json": JSON.stringify(rows, null, 2),
    "windows.jsonl": `\ufeff${toLines(rows).replaceAll("\n", "\r\n\r\n")}`,
    "preds.json": JSON.stringify(byId),
  });
  const expected = await run("--predictions gold");
  assert.equal(expected.records.length, 2);
  for (const file of ["rows.json", "windows.jsonl", "- < rows.jsonl"]) {
    assert.equal((await run("--predictions preds.json", file)).stdout, expected.stdout, file);
  }
});

test("the command comes from the option, or the table's closest entry, and names are quoted", async (t) => {
  const { world, rows, run } = makeDataSet(t);
  const table = {
    "*": { timeout_s: 5 },
    "psf/requests": { command: "old" },
    "psf/requests@2.0": { command: "run {modules}", setup: { command: "make" } },
  };
  world.write({
    "table.json": JSON.stringify(table),
    "odd.jsonl": toLines([{ ...rows[0], FAIL_TO_PASS: ["x"], test_patch: "+++ b/$(a) b.py\t\n+++ b/a.json\n" }]),
  });
  const { record } = await run("--backend codex --table table.json");
  assert.deepEqual(
    [record.verify.command, record.setup, record.timeout_s, record.prompt, record.agent],
    ["run 'test_calc'", { command: "make" }, 5, "size() is wrong.", { backend: "codex" }],
  );
  assert.equal(
    (await run("--predictions gold --table table.json --command 'go {files}'", "odd.jsonl")).record.verify.command,
    "go '$(a) b.py'",
  );
});

test("bad input names its place and its remedy, and writes no job", async (t) => {
  const { world, rows, run } = makeDataSet(t);
  const other = { ...rows[0], instance_id: "other" };
  world.write({ "stray.jsonl": toLines([{ instance_id: "stray", model_patch: "" }]) });
  for (const [content, flags, expected] of [
    [`${toLines(rows)}{"cut`, "--predictions gold", /line 2: is not JSON/],
    [toLines([...rows, ...rows]), "--predictions gold", /line 2: psf__requests-0 is there twice/],
    [
      toLines([...rows, { ...other, PASS_TO_PASS: "[a" }]),
      "--predictions gold",
      /line 2: PASS_TO_PASS: must be a list/,
    ],
    [toLines([...rows, { ...other, repo: "a/b" }]), "--predictions gold", /No test command is known for a\/b/],
    [toLines([...rows, { ...other, repo: "sympy/sympy" }]), "--predictions gold", /No clone of sympy\/sympy/],
    [toLines([{ ...other, FAIL_TO_PASS: "[]", PASS_TO_PASS: "[]" }]), "--predictions gold", /names no test/],
    [toLines(rows), "--predictions stray.jsonl", /no row for stray/],
    [toLines(rows), "", /Give --predictions/],
    ["PAR1\0", "--predictions gold", /Parquet/],
  ]) {
    world.write({ bad: content });
    const { exitCode, stdout, stderr } = await run(flags, "bad");
    assert.deepEqual([exitCode, stdout], [2, ""]);
    assert.match(stderr, expected);
  }
});
