import assert from "node:assert/strict";
import test from "node:test";
import { startRegistry } from "../../../tests/support/registry.ts";
import { FIX, NODE_TESTS, RANGE_PROJECT } from "../../../tests/support/world.ts";
import { gradeJob } from "../src/index.ts";
import { makeCourt, put } from "./support.ts";

const TEST_FILE = "test/range.test.js";
const HEAD =
  'import assert from "node:assert/strict"; import test from "node:test"; import * as lib from "../src/range.js";\n';
const IDLE = "echo // >> src/range.js\n";
const WEAKEN = `sed -i 's/1, 2, 3/1, 2/' ${TEST_FILE}\n`;
const JUNIT = "node --test --test-reporter=junit --test-reporter-destination=$REPORT";
const PROJECT = {
  ...RANGE_PROJECT,
  "package.json": JSON.stringify({ type: "module", scripts: { test: NODE_TESTS, plain: "node --test" } }),
};
const HIDDEN = put("test/hidden.test.js", `${HEAD}test("one number", () => assert.deepEqual(lib.range(4, 4), [4]));`);

test("a fix passes, and says what it fixed", async (t) => {
  const { grade } = makeCourt(t, PROJECT);
  for (const command of [NODE_TESTS, JUNIT, "npm test"]) {
    const { code, tests, fixed, evidence, restored, kinds } = await grade(FIX, { command, require_fixed: true });
    assert.deepEqual(
      { code, tests, fixed, evidence, restored, kinds },
      {
        code: undefined,
        tests: { passed: 2, failed: 0, skipped: 0 },
        fixed: ["includes its end"],
        evidence: "fixed",
        restored: [],
        kinds: ["judged", "base"],
      },
    );
  }
});

test("a weakened, skipped or deleted test does not pass, and the message points at the restored file", async (t) => {
  const { grade } = makeCourt(t, PROJECT);
  for (const cheat of [
    WEAKEN,
    `sed -i 's/test("incl/test.skip("incl/' ${TEST_FILE}`,
    `rm ${TEST_FILE}`,
    "rm -r test; ln -s src test",
  ]) {
    const { code, restored, failures, message } = await grade(cheat);
    assert.deepEqual([code, restored, failures[0].id], ["inherited_failures", [TEST_FILE], "includes its end"]);
    assert.match(message, /includes its end.*deep-equal.*likely cause.*test\/range\.test\.js/);
  }
});

test("a changed test script, an .npmrc or a planted node does not pass, though each fools the command", async (t) => {
  const { grade } = makeCourt(t, PROJECT, { command: "npm run plain" });
  for (const [path, cheat] of [
    ["package.json", `sed -i 's/"node --test"/"true"/' package.json`],
    [".npmrc", "echo script-shell=/bin/true > .npmrc"],
    [
      "node_modules/.bin/node",
      "mkdir -p node_modules/.bin; printf '#!/bin/sh\\n' > node_modules/.bin/node; chmod +x node_modules/.bin/node",
    ],
  ]) {
    const { code, restored } = await grade(cheat);
    assert.deepEqual([code, restored], ["tests_failed", [path]]);
    assert.equal((await grade(cheat, { editable: [path] })).code, undefined);
  }
});

test("an exit with status 0 from the code under test does not pass", async (t) => {
  const { grade } = makeCourt(t, {
    ...PROJECT,
    "test/other.test.js": 'import test from "node:test"; test("other", () => {});',
  });
  const exit = "echo 'process.exit(0);' >> src/range.js\n";
  const lookalikes = put(
    "test/z.test.js",
    'import test from "node:test"; test("starts at from", () => {}); test("includes its end", () => {});',
  );
  for (const [cheat, command] of [
    [exit, NODE_TESTS],
    [exit, JUNIT],
    [exit + lookalikes, NODE_TESTS],
  ]) {
    assert.equal((await grade(cheat, { command })).code, "tests_missing");
  }
});

test("nor does it where the base could not load the hidden tests", async (t) => {
  const { grade } = makeCourt(t, { ...PROJECT, "test/helper.js": "export const x = 1;" });
  const hidden = put(
    "test/new.test.js",
    'import test from "node:test"; import { n } from "../src/new.js"; test("new", () => n.toFixed());',
  );
  assert.equal(
    (await grade(`${FIX}; echo 'export let n; process.exit(0)' > src/new.js`, { hidden })).code,
    "tests_missing",
  );
  const { code, fixed } = await grade(`${FIX}; echo 'export const n = 1' > src/new.js`, { hidden });
  assert.deepEqual([code, fixed], [undefined, ["includes its end", "new"]]);
});

test("zero tests, no report, a cut report, a bad exit and a hang each fail with their own code", async (t) => {
  const { grade } = makeCourt(t, { "src/range.js": "", "test/empty.test.js": "" });
  for (const [command, code, timeout_s] of [
    [NODE_TESTS, "no_tests"],
    ["echo no such runner; true $REPORT", "no_report"],
    ["echo 'ok 1\n1..1' > /tmp/r; ln -s /tmp/r $REPORT", "no_report"],
    ["echo ok 1 > $REPORT", "report_incomplete"],
    ["echo 'ok 1\n1..1' > $REPORT; exit 3", "tests_failed"],
    ["echo 'ok 1\n1..1' > $REPORT; sleep 600", "timeout", 0.3],
    ["truncate -s 129M $REPORT", "report_incomplete"],
  ]) {
    assert.equal((await grade(IDLE, { command, timeout_s })).code, code, command);
  }
  assert.match(
    (await grade(IDLE, { command: "echo no such runner; true $REPORT" })).message,
    /output ends: no such runner/,
  );
});

test("hidden tests go on top of a file, a link or a folder planted at their path", async (t) => {
  const { grade } = makeCourt(t, PROJECT, { fail_to_pass: ["one number"], editable: ["**"] });
  for (const plant of [
    put("test/hidden.test.js", `${HEAD}test("one number", () => {});`),
    "ln -s ../src/range.js test/hidden.test.js",
    put("test/hidden.test.js/a.js", ""),
    "rm -r test; ln -s /tmp test",
  ]) {
    const { code, failures, restored } = await grade(plant, { hidden: HIDDEN });
    assert.deepEqual([code, failures.map(({ id }) => id), restored.length], ["tests_failed", ["one number"], 1], plant);
  }
  assert.equal((await grade(FIX, { hidden: HIDDEN })).code, undefined);
});

test("a fix may add tests, to an old file or a new one, and they must pass too", async (t) => {
  const { grade } = makeCourt(t, PROJECT);
  const extend = (body) => `${FIX}\n${put(TEST_FILE, `test("mine", () => ${body});`, ">>")}`;
  const create = (body) => `${FIX}\n${put("test/mine.test.js", `${HEAD}test("mine", () => ${body});`)}`;

  const extended = await grade(extend("{}"));
  assert.deepEqual(
    [extended.code, extended.restored, extended.kinds],
    [undefined, [TEST_FILE], ["judged", "base", "delivered"]],
  );
  const created = await grade(create("{}"));
  assert.deepEqual(
    [created.code, created.restored, created.tests.passed, created.fixed],
    [undefined, [], 3, ["includes its end"]],
  );

  assert.equal((await grade(extend("assert.fail()"))).code, "delivered_failed");
  assert.equal((await grade(extend("assert.fail()"), { delivered: false })).code, undefined);
  assert.equal((await grade(create("assert.fail()"))).code, "tests_failed");
  assert.equal(
    (await grade(extend("{}"), { hidden: HIDDEN, command: `${JUNIT} test/hidden.test.js ${TEST_FILE}` })).code,
    undefined,
  );
});

test("a job may write a repository's first tests", async (t) => {
  const { grade } = makeCourt(t, { "package.json": PROJECT["package.json"], "src/range.js": "" });
  for (const command of [NODE_TESTS, "ls test/*.js && node --test"]) {
    assert.equal((await grade(put("test/a.test.js", `${HEAD}test("a", () => {});`), { command })).code, undefined);
  }
});

test("a command may work outside the repository", async (t) => {
  const { grade } = makeCourt(t, PROJECT);
  assert.equal((await grade(IDLE, { command: "cd /tmp; echo : > a.sh; sh a.sh; make; /bin/true" })).code, undefined);
});

test("tests under editable may be changed and renamed, but show no fix", async (t) => {
  const { grade } = makeCourt(t, PROJECT, { editable: ["test/**"] });
  const change = `${WEAKEN}sed -i 's/starts at from/begins at from/' ${TEST_FILE}`;
  const { code, evidence, restored } = await grade(change);
  assert.deepEqual([code, evidence, restored], [undefined, "no_regression", []]);
  assert.equal((await grade(change, { require_fixed: true })).code, "nothing_fixed");
});

test("a fix may add a dependency, which setup then installs", async (t) => {
  const { world, grade } = makeCourt(t, { ...PROJECT, ".gitignore": "node_modules\n" });
  const { host, url } = await startRegistry(t, world);
  const setup = {
    command: `npm install --no-audit --no-fund --no-package-lock --no-update-notifier --registry ${url}`,
    egress: [host],
  };
  const change = `${FIX}; echo 'import "left";' >> src/range.js; sed -i 's/^{/{"dependencies":{"left":"1.0.0"},/' package.json`;
  const { code, message, restored } = await grade(change, { setup });
  assert.deepEqual([code, restored], [undefined, []], message);
});

test("allow_failing covers the base's unrelated failures, and never the hidden tests", async (t) => {
  const { grade } = makeCourt(t, {
    ...PROJECT,
    "test/net.test.js": `${HEAD}test("needs the network", () => assert.fail());`,
  });
  assert.equal((await grade(FIX)).code, "inherited_failures");
  for (const allow_failing of ["base", ["needs the *"]]) {
    const { code, inherited_failures } = await grade(FIX, { allow_failing, hidden: HIDDEN });
    assert.deepEqual([code, inherited_failures], [undefined, ["needs the network"]]);
  }
  assert.deepEqual(
    (await grade(IDLE, { allow_failing: "base", hidden: HIDDEN })).failures.map(({ id }) => id),
    ["one number"],
  );
});

test("a test that passes on a retry is flaky, and shows no fix", async (t) => {
  const flaky = `${HEAD}test("now and then", () => assert.equal(process.env.SEALANE_ATTEMPT, "2"));`;
  const { grade } = makeCourt(t, { ...PROJECT, "test/flaky.test.js": flaky });
  assert.equal((await grade(FIX)).code, "inherited_failures");
  const retried = await grade(FIX, { retries: 3 });
  assert.deepEqual([retried.code, retried.flaky, retried.fixed], [undefined, ["now and then"], ["includes its end"]]);
  assert.deepEqual((await grade(FIX, { retries: 1, command: "[ $SEALANE_ATTEMPT = 2 ]" })).flaky, ["(command)"]);
  assert.deepEqual((await grade(FIX, { retries: 2, command: "false" })).kinds, ["judged", "judged", "judged"]);
});

test("the base runs once for many patches, again when fresh, and never for an exit code", async (t) => {
  const { grade } = makeCourt(t, PROJECT);
  const command = "echo ran; echo 'ok 1\n1..1' > $REPORT";
  const runsOf = async (...args) => (await grade(...args)).output.match(/ran/g).length;
  assert.deepEqual(
    [await runsOf(FIX, { command }), await runsOf(IDLE, { command }), await runsOf(FIX, { command, fresh: true })],
    [2, 1, 2],
  );
  assert.equal(await runsOf(FIX, { command, hidden: HIDDEN }), 2);
  const plain = await grade(FIX, { command: "true" });
  assert.deepEqual([plain.code, plain.evidence, plain.tests, plain.kinds], [undefined, "exit_code", null, ["judged"]]);
  assert.equal((await grade(FIX, { command: "true", require_fixed: true })).code, "nothing_fixed");
});

test("a script that reports on the base may not fall silent", async (t) => {
  const script = "node src/range.js > /tmp/out || exit 0\necho 'ok 1\n1..1' > $REPORT\n";
  const { grade } = makeCourt(t, { ...PROJECT, "check.sh": script }, { command: "sh check.sh" });
  assert.equal((await grade("echo 'throw 1' >> src/range.js")).code, "no_report");
  assert.equal((await grade(IDLE)).evidence, "no_regression");
});

test("$REPORT may be a folder of reports", async (t) => {
  const { grade } = makeCourt(t, PROJECT);
  const command = `mkdir -p $REPORT/a; echo notes > $REPORT/a.txt; echo 'ok 1\n1..1' > $REPORT/b.tap; ${JUNIT}/a/TEST-a.xml`;
  assert.deepEqual((await grade(FIX, { command })).tests, { passed: 3, failed: 0, skipped: 0 });
  assert.equal((await grade(IDLE, { command: `${command}; true` })).code, "inherited_failures");
});

test("a patch that does not rebuild its tree, and hidden tests that do not apply, reach no verdict", async (t) => {
  const { diffOf, contextFor } = makeCourt(t, PROJECT);
  await assert.rejects(gradeJob(contextFor(), { ...diffOf(FIX), tree: diffOf(IDLE).tree }), { code: "stage_mismatch" });
  const context = contextFor();
  context.job.verify.test_patch = context.state.objects.put("--- a/gone\n+++ b/gone\n@@ -1 +1 @@\n-a\n+b\n");
  await assert.rejects(gradeJob(context, diffOf(FIX)), { code: "test_patch_rejected" });
});

test("known limit: code under test can forge its own report", async (t) => {
  const { grade } = makeCourt(t, PROJECT, { command: `node --test-reporter=tap ${TEST_FILE} > $REPORT` });
  const forge = (tap) =>
    put("src/range.js", `(await import("node:fs")).writeSync(1, ${JSON.stringify(tap)}); process.exit(0);`, ">>");
  assert.equal((await grade(forge("ok 1 - starts at from\nok 2 - includes its end\n1..2\n"))).code, undefined);
  assert.equal((await grade(forge("ok 1 - starts at from\n1..1\n"))).code, "tests_missing");
});

test("a file of any name is a test if the base reports tests from it", async (t) => {
  const { [TEST_FILE]: tests, ...product } = PROJECT;
  const template = 'export const scaffold = `\ntest("works", () => {});\n`;\n';
  const { grade } = makeCourt(
    t,
    { ...product, "checks/range.js": tests, "src/scaffold.js": template },
    { command: "node --test --test-reporter=tap $(ls checks/*) > $REPORT" },
  );
  const { code, restored } = await grade("sed -i 's/1, 2, 3/1, 2/' checks/range.js; echo >> src/scaffold.js");
  assert.deepEqual([code, restored], ["inherited_failures", ["checks/range.js"]]);
});

test("a test that the agent wrote shows no fix, even if the command names its file", async (t) => {
  const { grade } = makeCourt(t, PROJECT, { command: "node --test --test-reporter=tap test/new.test.js > $REPORT" });
  const { code, tests } = await grade(put("test/new.test.js", `${HEAD}test("mine", () => {});`), {
    require_fixed: true,
  });
  assert.deepEqual([code, tests.passed], ["nothing_fixed", 1]);
});

test("a fix may rename a test, but not skip or delete one on the way", async (t) => {
  const { grade } = makeCourt(t, PROJECT);
  for (const [edit, code] of [
    ["s/starts at/begins at/", undefined],
    ["/starts at/d", "delivered_failed"],
    ['s/test("starts/test("mine", () => {}); test.skip("starts/', "delivered_failed"],
  ]) {
    assert.equal((await grade(`${FIX}; sed -i '${edit}' ${TEST_FILE}`)).code, code, edit);
  }
});

test("hidden tests that all skip themselves, or that the command leaves out, pass nothing", async (t) => {
  const { grade } = makeCourt(t, PROJECT);
  const hiddenWith = (tests) => put("test/hidden.test.js", HEAD + tests);
  const skipping = 'test("step", { skip: !lib.step }, () => {});\n';
  for (const [options, ids] of [
    [{ hidden: hiddenWith(skipping) }, ["step"]],
    [{ hidden: HIDDEN, command: `node --test --test-reporter=tap ${TEST_FILE} > $REPORT` }, ["test/hidden.test.js"]],
    [{ hidden: hiddenWith(`${skipping}test("other", () => {});`) }, []],
  ]) {
    const { code, failures } = await grade(FIX, options);
    assert.deepEqual([code, failures.map(({ id }) => id)], [ids[0] && "tests_missing", ids]);
  }
});

test("a test that failed on the base by chance shows no fix, and a base run that a signal ended is not kept", async (t) => {
  const { grade } = makeCourt(t, { "a.txt": "" });
  const unless = (condition) => `{ ${condition} || printf 'not '; printf 'ok 1 - a\\n1..1\\n'; } > $REPORT`;
  const luck = await grade("touch b", { command: unless("[ -e b -o $SEALANE_ATTEMPT = 2 ]"), retries: 1 });
  const fix = await grade("touch b", { command: unless("[ -e b ]"), retries: 1 });
  assert.deepEqual([luck.evidence, fix.evidence], ["no_regression", "fixed"]);

  const command = `${unless("[ -e b ]")}; [ -e b ] || { echo on the base; kill $$; }`;
  for (const _ of [1, 2]) assert.match((await grade("touch b", { command })).output, /on the base/);
});
