import assert from "node:assert/strict";
import test from "node:test";
import fc from "fast-check";
import { testCase } from "../../src/reports/test-case.ts";
import { judgeAnswer } from "../../src/verdict/answer.ts";
import { capLists } from "../../src/verdict/caps.ts";
import { testFinder } from "../../src/verdict/names.ts";
import { judgeOwnReport, judgeReport } from "../../src/verdict/verdict.ts";

const OUTCOMES = { "+": "passed", "-": "failed", "~": "skipped" };

/** `+a` passed, `-a` failed, `~a` skipped, `/` ends a scope, and `!` marks a stand-in. */
const cases = (marks) =>
  (Array.isArray(marks) ? marks : marks.split(" ").filter(Boolean)).map((mark) => {
    const scope = mark.slice(1).replace(/!$/, "").split("/");
    return testCase({ name: scope.pop(), scope, outcome: OUTCOMES[mark[0]], standIn: mark.endsWith("!") });
  });

function trial(base, now, { plain, editable = [], exitCode = /(^| )-/.test(now) ? 1 : 0, incomplete, ...rules } = {}) {
  return {
    rules: { fail_to_pass: [], pass_to_pass: [], allow_failing: [], ...rules },
    exitCode,
    report: { tests: cases(now), incomplete },
    baseline: {
      tests: cases(base ?? ""),
      didNotStart: base === null,
      plain: plain && { tests: cases(plain), isReplaced: ({ name }) => name === "replaced" },
    },
    isEditable: ({ id }) => editable.includes(id),
    unheard: [],
  };
}
const judge = (...args) => judgeReport(trial(...args));

for (const [title, code, ...args] of [
  ["a fix passes", undefined, "+a -b", "+a +b"],
  ["a new failure fails", "tests_failed", "+a -b", "-a +b"],
  ["a failure that the base has too is inherited", "inherited_failures", "+a -b", "+a -b"],
  ["a failing test that vanishes is missing", "tests_missing", "+a -b", "+a"],
  ["a newly skipped test is missing", "tests_missing", "+a -b", "+a ~b"],
  ["a test that the base skips may stay skipped or go", undefined, "+a ~b ~c", "+a ~b"],
  ["of equal names the worst wins", "tests_failed", "+a +a", "+a -a"],
  ["one of two equal names may not vanish", "tests_missing", "+a -a", "+a"],
  ["a test in an editable file may go", undefined, "+a -b", "+a", { editable: ["b"] }],
  ["only skips are no tests", "no_tests", "~a", "~a"],
  ["a green report with a non-zero exit fails", "tests_failed", "-a", "+a", { exitCode: 1 }],
  ["an incomplete report fails", "report_incomplete", "+a", "+a", { incomplete: "cut" }],
  ['"base" allows an old failure', undefined, "-a -b", "+a -b", { allow_failing: "base" }],
  ['"base" allows no new failure', "tests_failed", "+a +c -b", "-a +c -b", { allow_failing: "base" }],
  ['"base" allows no second failure of one name', "tests_failed", "+a -b +b", "+a -b -b", { allow_failing: "base" }],
  [
    '"base" does not excuse a hidden test',
    "inherited_failures",
    "+a -h",
    "+a -h",
    { allow_failing: "base", plain: "+a" },
  ],
  ['"base" lets no failing test vanish', "tests_missing", "+a -b", "+a", { allow_failing: "base" }],
  ["a pattern allows what it matches", undefined, "+a +net/b", "+a -net/b", { allow_failing: ["net*"] }],
  ["a pattern may be a pytest id", undefined, "+a", "+a -t.test_x/test_b", { allow_failing: ["t/test_x.py::test_b"] }],
  [
    "a pattern may be a pytest file",
    undefined,
    "+a",
    "+a -t.test_x.Case/test_b",
    { allow_failing: ["t/test_x.py::*"] },
  ],
  [
    "a file's path allows its tests",
    undefined,
    "+a",
    "+a -t.test_x/a -t.test_x.Case/b",
    { allow_failing: ["t/test_x.py"] },
  ],
  ["and its failure to load", undefined, "+a", "+a -t.test_x!", { allow_failing: ["./t/test_x.py"] }],
  ["a file's name may be capitalised", undefined, "+a", "+a -t.TestX.Case/b", { allow_failing: ["t/TestX.py"] }],
  ["also where it must pass", undefined, "-t.TestX/a", "+t.TestX/a", { fail_to_pass: ["t/TestX.py"] }],
  [
    "a pattern of files covers no other runner's tests",
    "tests_failed",
    "+a",
    "+a -b -s/c",
    { allow_failing: ["*.py"] },
  ],
  ["but not a folder of that name", "tests_failed", "+a", "+a -t.api.test_y/b", { allow_failing: ["t/api.py"] }],
  ["a named file covers any class", "tests_failed", "-t.x/a", "+t.x/a -t.x.lower/b", { fail_to_pass: ["t/x.py"] }],
  ["a folder is not a named file", "tests_missing", "", "+t.api.test_y/b", { fail_to_pass: ["t/api.py"] }],
  ["a named class may not lose a test", "tests_missing", "+t.C/a -t.C/b", "+t.C/a", { fail_to_pass: ["t.py::C"] }],
  ["but a fix may rename its cases", undefined, "-t/p[1] -t/p[2]", "+t/p[3] +t/p[4]", { fail_to_pass: ["t.py::p"] }],
  ["a pattern allows nothing else", "tests_failed", "+a +b", "+a -b", { allow_failing: ["net*"] }],
  ["a failure to load may give way to tests", undefined, "-m!", "+m/a"],
  ["a failure to load may not give way to nothing", "tests_missing", "+a -m!", "+a"],
  ["a package that did not build must show a test", "tests_missing", ["+p/a", "-q/[build failed]"], "+p/a +p/b"],
  ["a hook that works leaves no record", undefined, ["+a", '-"after all" hook'], "+a"],
  ["a failure to load may not become a skip", "tests_missing", "-m!", "+a ~m!"],
  ["a test that the base could not load may not be skipped", "tests_missing", "-m!", "+m/a ~m/b"],
  ["but may be if the base skips it without the hidden tests", undefined, "-m!", "+m/a ~m/b", { plain: "~m/b" }],
  ["the base's tests are known even if the hidden ones do not build", "tests_missing", null, "+h", { plain: "+a" }],
  ["unless the hidden ones replace them", undefined, null, "+h", { plain: "+replaced" }],
  ["a test that failed early may gain subtests", undefined, "-p", "+p/a"],
  ["lists ignore other failures", undefined, "-a +b", "+a -b", { fail_to_pass: ["a"] }],
  ["a named test must pass each time", "tests_failed", "-x/a", "+x/a -y/a", { fail_to_pass: ["a"] }],
  ["a named test may not be skipped", "tests_missing", "-a +b", "+a ~b", { pass_to_pass: ["b"] }],
  ["a named test may not be absent", "tests_missing", "-a", "+b", { fail_to_pass: ["a"] }],
  ["lists do not excuse an unexplained exit", "tests_failed", "-a", "+a", { fail_to_pass: ["a"], exitCode: 2 }],
  ["lists do not excuse a cut report", "report_incomplete", "-a", "+a", { fail_to_pass: ["a"], incomplete: "cut" }],
]) {
  test(title, () => assert.equal(judge(...args).problem?.code, code));
}

test("fixed and broken say what changed, and the agent's own tests fix nothing", () => {
  const { fixed, broken, inherited } = judge("-a +b -c -e", "+a -b -c +new +e", { editable: ["e"] });
  assert.deepEqual({ fixed, broken, inherited }, { fixed: ["a"], broken: ["b"], inherited: ["c"] });
  assert.deepEqual(judge("-m!", "+m.Case/a +other/b").fixed, ["m.Case > a"]);
  assert.deepEqual(judge(null, "+a +h", { plain: "+a" }).fixed, ["h"]);
});

test("the agent's own tests may be renamed, and must be green", () => {
  const own = (...args) => judgeOwnReport(trial(...args), []).problem?.code;
  assert.equal(own("+a", "+renamed"), undefined);
  assert.equal(own("+a", "+a -new"), "tests_failed");
  assert.equal(own("+a", ""), "no_tests");
  assert.equal(own("-a -old", "+a -old", { fail_to_pass: ["a"] }), undefined);
  assert.equal(own("-a", "+a -new", { fail_to_pass: ["a"] }), "tests_failed");
});

test("by default a pass means that nothing failed and all that ran on the base ran again", () => {
  const run = fc.array(
    fc.tuple(fc.constantFrom("+", "+", "+", "-", "~"), fc.constantFrom("a", "b", "c")).map((parts) => parts.join("")),
    { maxLength: 5 },
  );
  const ran = (marks, name) => marks.filter((mark) => mark[1] === name && mark[0] !== "~").length;
  fc.assert(
    fc.property(run, run, (base, now) => {
      const isGreen = now.some((mark) => mark[0] === "+") && !now.some((mark) => mark[0] === "-");
      const isDue = isGreen && ["a", "b", "c"].every((name) => ran(now, name) >= ran(base, name));
      return isDue === !judge(base.join(" "), now.join(" "), { exitCode: 0 }).problem;
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test("a test is found by the runner's id, the report's, a bare name or a cut one", () => {
  const find = testFinder(
    cases([
      "+t.test_x.Case/test_a",
      "+t.test_x/test_p[a b]",
      "+t.test_x/test_p[a c]",
      "+t.test_x/test_p[ab::c.d]",
      "+t.test_x/test_pq",
      "+outer/adds two",
      "+calc/tests::adds",
    ]),
  );
  for (const [name, expected] of Object.entries({
    "t/test_x.py::Case::test_a": ["test_a"],
    "t.test_x.Case.test_a": ["test_a"],
    "t.test_x.Case#test_a": ["test_a"],
    "test_a (t.test_x.Case)": ["test_a"],
    "test_a (t.test_x.Case.test_a)": ["test_a"],
    test_a: ["test_a"],
    "t/test_x.py::Case": ["test_a"],
    "t/test_x.py::test_p[a b]": ["test_p[a b]"],
    "t/test_x.py::test_p[a": ["test_p[a b]", "test_p[a c]"],
    "t/test_x.py::test_p[ab::c": ["test_p[ab::c.d]"],
    test_p: ["test_p[a b]", "test_p[a c]", "test_p[ab::c.d]"],
    "outer adds two": ["adds two"],
    "outer > adds two": ["adds two"],
    "calc tests::adds": ["tests::adds"],
    adds: [],
    "t/test_y.py::test_pq": [],
    "t/test_x.py::test_p[a]": [],
  })) {
    assert.deepEqual(
      find(name).map((found) => found.name),
      expected,
      name,
    );
  }
});

test("long lists are cut, with their full lengths", () => {
  const ids = Array.from({ length: 5000 }, (_, at) => `t${at}`);
  const { fixed, failures, broken, totals } = capLists({
    fixed: ids,
    failures: ids.map((id) => ({ id, message: "" })),
    broken: ["a"],
  });
  assert.deepEqual(
    [fixed.length, failures.length, broken, totals],
    [1000, 100, ["a"], { fixed: 5000, failures: 5000 }],
  );
});

test("an answer may add keys, and nothing else", () => {
  assert.equal(
    judgeAnswer({ ok: false, bugs: [{ line: 3 }] }, { ok: false, why: "x", bugs: [{ line: 3, text: "y" }] }),
    undefined,
  );
  for (const answer of [undefined, null, {}, { bugs: [] }, { bugs: [1, 2] }, { bugs: ["1"] }, { bugs: { 0: 1 } }]) {
    assert.equal(judgeAnswer({ bugs: [1] }, answer).code, "answer_mismatch");
  }
  assert.equal(judgeAnswer({ ok: true }, { ok: false }).message, "answer.ok is false, and verify.answer wants true.");
});

test("a tolerated failure stays tolerated when the agent moves its test, and a new one is not", () => {
  const at = (file, name, outcome) => testCase({ scope: [file], name, outcome });
  const before = [at("a", "works", "passed"), at("a", "offline", "failed")];
  const rules = { fail_to_pass: [], pass_to_pass: [], allow_failing: "base" };
  const codeOf = (...tests) =>
    judgeOwnReport({ rules, exitCode: 1, report: { tests }, baseline: { tests: before } }, before, before).problem
      ?.code;
  assert.equal(codeOf(before[0], at("b", "offline", "failed")), undefined);
  assert.equal(codeOf(...before, at("b", "offline", "failed")), "tests_failed");
});
