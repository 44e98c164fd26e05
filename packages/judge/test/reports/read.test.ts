import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { FILE_END, readReport } from "../../src/reports/read.ts";
import { countsOf } from "../../src/verdict/tally.ts";
import { judgeReport } from "../../src/verdict/verdict.ts";

const FOLDER = join(import.meta.dirname, "../fixtures/reports");
const bytesOf = (name) => (existsSync(join(FOLDER, name)) ? readFileSync(join(FOLDER, name)) : Buffer.alloc(0));
const read = (text) => readReport(Buffer.from(text));
const outline = ({ tests }) =>
  tests.map(
    ({ id, outcome, standIn, flaky }) => `${outcome}${standIn ? " stand-in" : ""}${flaky ? " flaky" : ""}: ${id}`,
  );
const sample = Object.entries(JSON.parse(bytesOf("expected.json")).files);

test("every sample report is counted by its cases, with errors as failures and files as no tests", async () => {
  for (const [name, { counts, runner_truth }] of sample) {
    const report = readReport(bytesOf(name));
    if (!counts) {
      assert.equal(report, undefined, name);
      continue;
    }
    // Nothing in jest-junit's file tells a todo from a pass.
    const { passed, failed, error, skipped } = (name.startsWith("node") && runner_truth) || counts;
    const isOnlyAFile = /^node.*(exit0|zero-empty)/.test(name);
    assert.deepEqual(
      countsOf(report.tests),
      { passed: isOnlyAFile ? 0 : passed, failed: failed + error, skipped },
      name,
    );
    assert.equal(Boolean(report.incomplete), name === "mocha-tap/exit0-in-test.tap", name);
  }
});

test("no sample report passes, even with exit 0 and nothing known of the base", async () => {
  const rules = { fail_to_pass: [], pass_to_pass: [], allow_failing: [] };
  const trial = { rules, baseline: { tests: [], didNotStart: false }, isEditable: () => false, unheard: [] };
  for (const [name, { exit_code }] of sample) {
    const report = readReport(bytesOf(name));
    assert.ok(judgeReport({ ...trial, report, exitCode: exit_code }).problem, name);
    if (name !== "jest-junit/import-error.xml") assert.ok(judgeReport({ ...trial, report, exitCode: 0 }).problem, name);
  }
});

const VITEST = [
  "passed: test/a.test.js > adds two numbers",
  "failed: test/a.test.js > outer > fails",
  "skipped: test/a.test.js > outer > skipped",
  "skipped: test/a.test.js > outer > later",
  "failed stand-in: test/broken.test.js",
];
const go = (lines) => lines.map((line) => line.replace(": ", ": example.test/calc > "));

for (const [name, reason, expected] of [
  ["vitest/mixed.xml", /expected 1 to be 2/, VITEST],
  ["vitest/mixed.tap", /expected 1 to be 2/, VITEST],
  ["vitest/flat.tap", /expected 1 to be 2/, VITEST],
  ["mocha/xunit.xml", /boom/, ["passed: adds two numbers", "failed: outer > fails", "skipped: outer > skipped"]],
  ["tape/mixed.tap", /^two, expected 2, actual 1$/, ["failed: sums"]],
  ["ctest/mixed.xml", /boom/, ["passed: adds two numbers", "failed: fails", "skipped: skipped", "skipped: disabled"]],
  [
    "nextest/mixed.xml",
    /panicked/,
    ["passed: calc > tests::adds", "failed: calc > tests::fails", "passed flaky: calc > tests::flaky"],
  ],
  ["cargo/mixed.xml", /left: 1/, ["failed: crate > t", "passed: src/lib.rs > f"]],
  ["surefire/TEST-calc.SetupTest.xml", /no db/, ["failed stand-in: calc.SetupTest"]],
  [
    "surefire/TEST-calc.CalcTest.xml",
    /bang/,
    ["passed: adds", "failed: errs", "failed: fails", "passed flaky: flaky", "skipped: skipped"].map((line) =>
      line.replace(": ", ": calc.CalcTest > "),
    ),
  ],
  [
    "go/gotestsum.xml",
    /boom/,
    go(["failed: TestFails", "skipped: TestSkipped", "passed: TestAdds/two_numbers", "passed: TestAdds"]),
  ],
  [
    "go/go-junit-report.xml",
    /boom/,
    [
      ...go(["passed: TestAdds", "passed: TestAdds/two_numbers", "failed: TestFails", "skipped: TestSkipped"]),
      "failed stand-in: example.test/calc/broken > [build failed]",
    ],
  ],
]) {
  test(`${name} gives each test's id, outcome and reason`, async () => {
    const report = readReport(bytesOf(name));
    assert.deepEqual(outline(report), expected);
    assert.equal(report.incomplete, undefined);
    assert.match(report.tests.find(({ outcome }) => outcome === "failed").message, reason);
  });
}

test("node:test's two formats give the same ids, and mocha's TAP gives its reasons", async () => {
  const [xml, tap, mocha] = await Promise.all(
    ["node-junit/mixed.xml", "node-tap/mixed.tap", "mocha-tap/mixed.tap"].map((name) => readReport(bytesOf(name))),
  );
  assert.deepEqual(outline(xml), outline(tap));
  assert.ok(outline(tap).includes("failed: outer > inner > a"));
  assert.match(mocha.tests[2].message, /^boom/);
});

test("ava's failure gives what differed", async () => {
  const { tests } = await read(
    "not ok 1 - a\n  ---\n    values:\n      'Difference:': |-\n        - 1\n        + 2\n  ...\n1..1\n",
  );
  assert.equal(tests[0].message, "Difference:\n- 1\n+ 2");
});

test("under tape, a fix may end a failing assertion, and cannot trade one failure for another", async () => {
  const tape = (first, second, end = "1..2\n# tests 2\n# pass  1\n") =>
    read(`TAP version 13\n# one\n${first}\n# two\n${second}\n${end}`);
  const codeOf = async (before, after, allow_failing = []) =>
    judgeReport({
      rules: { fail_to_pass: [], pass_to_pass: [], allow_failing },
      exitCode: 0,
      report: await after,
      baseline: { tests: (await before).tests, didNotStart: false },
      isEditable: () => false,
      unheard: [],
    }).problem?.code;
  const green = tape("ok 1 equal", "ok 2 equal");
  assert.equal(await codeOf(tape("not ok 1 must not throw", "ok 2 equal"), green), undefined);
  assert.equal(await codeOf(tape("ok 1 equal", "not ok 2 threw", ""), green), undefined);
  const traded = [tape("not ok 1 equal", "ok 2 equal"), tape("ok 1 equal", "not ok 2 equal")];
  assert.equal(await codeOf(...traded, "base"), "tests_failed");
  assert.deepEqual(outline(await read("TAP version 13\n# mine\nok 1 a\nok 2 b\n1..2\n")), ["passed: a", "passed: b"]);
});

test("a report cut at any byte never reads as whole with fewer failures", async () => {
  for (const name of [
    "surefire/TEST-calc.CalcTest.xml",
    "ctest/mixed.xml",
    "node-tap/subtests.tap",
    "vitest/mixed.tap",
    "tape/mixed.tap",
  ]) {
    const bytes = bytesOf(name);
    const whole = countsOf(readReport(bytes).tests);
    for (let length = 0; length < bytes.length; length++) {
      const report = readReport(bytes.subarray(0, length));
      if (report && !report.incomplete)
        assert.equal(countsOf(report.tests).failed, whole.failed, `${name} at ${length}`);
    }
  }
});

test("TAP with no plan, a wrong plan, a bail-out or a cut subtest is incomplete", async () => {
  for (const text of [
    "ok 1 a\n",
    "TAP version 13\n",
    "1..2\nok 1 a\n",
    "1..1\nok 1 a\nok 2 b\n",
    "1..1\nok 1 a\nBail out! no database\n",
    "1..2\nok 1 a\nok 1 a\n",
    "# Subtest: a\n    1..2\n    ok 1 b\nok 1 a\n1..1\n",
    "TAP version 13\nok 1 a\nTAP version 13\nok 1 b\n1..1\n",
  ]) {
    assert.ok((await read(text)).incomplete, text);
  }
});

test("a failure after a finished stream or document still counts", async () => {
  const [good, bad] = ["a", "b"].map(
    (name, at) =>
      `<?xml version="1.0"?>\n<testsuite><testcase name="${name}">${at ? "<failure/>" : ""}</testcase></testsuite>`,
  );
  for (const text of [
    "ok 1 a\n1..1\nnot ok 1 b\n1..1\n",
    "1..1\nok 1 a\n1..1\nnot ok 1 b\n",
    "TAP version 13\nok 1 a\n1..1\nTAP version 13\nnot ok 1 b\n1..1\n",
    good + bad,
    `${good}\nnot ok 1 b\n1..1\n`,
    `${good}\nTAP version 13\nnot ok 1 b\n  ---\n  error: at <anonymous>\n  ...\n1..1\n`,
    `${good}\n${FILE_END}\n<failsafe-summary/>\n${FILE_END}\n1..1\nnot ok 1 b\n${FILE_END}\n`,
  ]) {
    const report = await read(text);
    assert.deepEqual([outline(report), report.incomplete], [["passed: a", "failed: b"], undefined], text);
  }
  assert.ok((await read(`${good}\n${FILE_END}\n\n${FILE_END}\n`)).incomplete);
});

test("a banner, a byte order mark, CRLF and a progress bar change nothing", async () => {
  for (const text of [
    "\n> pkg@1.0.0 test\n> node --test\n\nTAP version 13\nok 1 - a b\n1..1\n",
    "\ufeffok 1 - a b\r\n1..1\r\n",
    "10%\r20%\u2028\nok 1 - a b\n1..1",
    "<?xml version='1.0'?><a> is what a test printed\nok 1 - a b\n1..1\n",
    '\ufeff> pkg test\n<testsuite><testcase name="a b"><system-out>ok 1\nnot ok 2</system-out></testcase></testsuite>\nDone in 1s.',
  ]) {
    const report = await read(text);
    assert.deepEqual([outline(report), report.incomplete], [["passed: a b"], undefined], text);
  }
});

test("text that is no report reads as none, and declared entities are not expanded", async () => {
  assert.equal(await read("All 12 tests passed\n"), undefined);
  const report = await read(
    '<?xml version="1.0"?><!DOCTYPE x [<!ENTITY e SYSTEM "file:///etc/passwd">]><testsuite><testcase name="&e;"/></testsuite>',
  );
  assert.deepEqual(outline(report), ["passed: &e;"]);
  assert.ok((await read(`<testsuite>${"<a>".repeat(200_000)}`)).incomplete);
});

test("a suite's own error fails, and a skip hides no failure", async () => {
  const report = await read(
    '<testsuite name="s"><error message="crash"/><testcase name="a"><skipped/><error/></testcase></testsuite>',
  );
  assert.deepEqual(outline(report), ["failed stand-in: s", "failed: a"]);
});

test("a report with 100,000 tests is read whole", async () => {
  const numbers = Array.from({ length: 100_000 }, (_, at) => at + 1);
  const tap = `${numbers.map((n) => `# Subtest: t${n}\nok ${n} - t${n}\n  ---\n  duration_ms: 0.1\n  ...\n`).join("")}1..100000\n`;
  const xml = `<testsuite>${numbers.map((n) => `<testcase classname="c" name="t${n}"/>`).join("")}</testsuite>`;
  for (const text of [tap, xml]) assert.equal(countsOf((await read(text)).tests).passed, 100_000);
});
