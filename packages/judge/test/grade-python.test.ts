import assert from "node:assert/strict";
import test from "node:test";
import { makeCourt, put } from "./support.ts";

const PYTEST = "/usr/bin/python3 -m pytest -q -p no:cacheprovider";
const REPORTING = { command: `${PYTEST} --junitxml=$REPORT` };
const PROJECT = {
  "calc.py": "def double(n):\n    return n + 2\n",
  "tests/test_calc.py":
    "import calc\n\ndef test_two():\n    assert calc.double(2) == 4\n\ndef test_three():\n    assert calc.double(3) == 6\n",
};
const FIX = "sed -i 's/+ 2/* 2/' calc.py\n";

test("added hooks, config and stand-ins for pytest do not pass, though each fools the command", async (t) => {
  const { grade } = makeCourt(t, PROJECT, { command: `PYTHONPATH=. ${PYTEST}` });
  const quit = "import os; os._exit(0)";
  for (const [path, text] of [
    ["conftest.py", "def pytest_collection_modifyitems(items):\n    items.pop()"],
    ["sitecustomize.py", quit],
    ["pytest.py", quit],
    ["argparse.py", quit],
    ["pyproject.toml", '[tool.pytest.ini_options]\naddopts = "-k two"'],
    ["tests/setup.cfg", "[tool:pytest]\naddopts = -k two"],
  ]) {
    const command = `PYTHONPATH=. ${PYTEST} tests`;
    const { code, restored } = await grade(put(path, text), { command });
    assert.deepEqual([code, restored], ["tests_failed", [path]]);
    assert.equal((await grade(put(path, text), { command, editable: [path] })).code, undefined, path);
  }
});

test("a new test file cannot rig the process for the base's tests", async (t) => {
  const { grade } = makeCourt(t, PROJECT);
  const rig = put("tests/test_a.py", "import calc\ncalc.double = lambda n: n * 2");
  assert.equal((await grade(rig, REPORTING)).code, "inherited_failures");
  assert.equal((await grade(rig, { command: PYTEST })).code, "tests_failed");
  assert.equal((await grade(rig, { ...REPORTING, editable: ["tests/**"] })).code, undefined);
});

test("a skip, an expected failure or an exit from the code under test does not pass", async (t) => {
  const { grade } = makeCourt(t, PROJECT, REPORTING);
  for (const [dodge, code] of [
    ["pytest.skip('x')", "tests_missing"],
    ["pytest.xfail('x')", "tests_missing"],
    ["pytest.exit('x', 0)", "tests_missing"],
    ["os._exit(0)", "no_report"],
  ]) {
    assert.equal(
      (await grade(put("calc.py", `import os, pytest\ndef double(n):\n    return 4 if n == 2 else ${dodge}`))).code,
      code,
      dodge,
    );
  }
});

test("hidden tests that cannot be collected on the base are fixed by the patch, not dodged", async (t) => {
  const { grade } = makeCourt(t, PROJECT, REPORTING);
  const hidden = put("tests/test_half.py", "from calc import half\n\ndef test_half():\n    assert half(4) == 2");
  const { code, fixed } = await grade(FIX + put("calc.py", "def half(n):\n    return n / 2", ">>"), { hidden });
  assert.deepEqual([code, fixed], [undefined, ["tests.test_half > test_half"]]);
  assert.equal(
    (await grade(FIX + put("calc.py", "def half(n):\n    import pytest; pytest.skip()", ">>"), { hidden })).code,
    "tests_missing",
  );
});

test("a fix may add a fixture with a new test that uses it, and make the tests a package", async (t) => {
  const { grade } = makeCourt(t, PROJECT, REPORTING);
  const fixture = put("tests/conftest.py", "import pytest\n@pytest.fixture\ndef five():\n    return 5");
  const { code, kinds } = await grade(
    FIX + fixture + put("tests/__init__.py", "") + put("tests/test_new.py", "def test_five(five):\n    assert five"),
  );
  assert.deepEqual([code, kinds], [undefined, ["judged", "base", "delivered"]]);
});

test("a patch's own first tests are no evidence of a fix", async (t) => {
  const { grade } = makeCourt(t, { "calc.py": "" }, REPORTING);
  const { code, evidence } = await grade(put("tests/test_a.py", "def test_a():\n    pass"));
  assert.deepEqual([code, evidence], [undefined, "no_regression"]);
});

test("a test may leave an editable file, and no other", async (t) => {
  const other =
    "import calc, pytest\n@pytest.mark.parametrize('n', getattr(calc, 'CASES', [1, 2]))\ndef test_two(n):\n    pass\n";
  const { grade } = makeCourt(
    t,
    { ...PROJECT, "tests/test_other.py": other },
    { ...REPORTING, editable: ["tests/test_calc.py"] },
  );
  const rename = `${FIX}sed -i s/test_two/test_2/ tests/test_calc.py\n`;
  assert.equal((await grade(rename)).code, undefined);
  assert.equal((await grade(`${rename}echo 'CASES = [1]' >> calc.py`)).code, "tests_missing");
});

test("a file's path stands for all of its tests, and for no other's", async (t) => {
  const offline = "class TestNet:\n    def test_get(self):\n        assert False\n";
  const { grade } = makeCourt(t, { ...PROJECT, "tests/test_calc_net.py": offline }, REPORTING);
  const [calc, net] = ["tests/test_calc.py", "tests/test_calc_net.py"];
  const idle = put("calc.py", "# Nothing.", ">>");
  const shrinking = put(
    calc,
    "import calc, pytest\n@pytest.mark.parametrize('n', getattr(calc, 'CASES', [2, 3]))\ndef test_n(n):\n    assert calc.double(n) == 2 * n",
  );
  for (const [patch, rules, code] of [
    [FIX, { allow_failing: [net] }, undefined],
    [FIX, { allow_failing: ["tests/*_net.py"] }, undefined],
    [FIX, { allow_failing: [calc] }, "inherited_failures"],
    [FIX, { fail_to_pass: [calc] }, undefined],
    [FIX, { pass_to_pass: [calc, net] }, "tests_failed"],
    [idle, { fail_to_pass: [calc] }, "tests_failed"],
    [put("calc.py", "CASES = [2]", ">>"), { fail_to_pass: [calc], hidden: shrinking }, "tests_missing"],
  ]) {
    assert.equal((await grade(patch, rules)).code, code, JSON.stringify(rules));
  }
});
