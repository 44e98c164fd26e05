import assert from "node:assert/strict";
import test from "node:test";
import { parse } from "smol-toml";
import { ownedBy } from "../../src/files/owners.ts";
import { reachOf } from "../../src/files/reach/reach.ts";
import { filled, plan, words } from "./plans.ts";

test("changed test files, snapshots and runner config come from the base", async () => {
  const paths =
    words(`test/a.js pkg/tests/data.json src/a.test.tsx src/a.spec.js src/__tests__/a.js src/__snapshots__/a.snap
    src/__mocks__/fs.js pkg/test_a.py app/tests.py a_test.go pkg/testdata/in.txt src/test/java/ATest.java src/a/tests.rs
    spec/a_spec.rb t/a.t lib/a_unittest.cc conftest.py tox.ini vitest.config.mts jest.setup.js .mocharc.yml gradlew`);
  assert.deepEqual((await plan(filled(paths, "old"), filled(paths, "new"))).restored, paths);
  assert.deepEqual((await plan(filled(paths, "old"), filled(paths, null))).judged, filled(paths, "old"));
});

test("added runner config, hooks and stand-ins for the runner are removed", async () => {
  const paths =
    words(`conftest.py tests/conftest.py pytest.ini .pytest.toml sitecustomize.py src/usercustomize/__init__.py x.pth
    pytest.py _pytest/__init__.py src/pluggy.py unittest.py argparse.py json.pyc evil-1.dist-info/entry_points.txt
    tests/__pycache__/test_a.cpython-311.pyc .venv/bin/pytest lib/python3/site-packages/a.pth .npmrc pkg/.npmrc .yarnrc.yml .pnpmfile.cjs
    node_modules/.bin/node jest.config.js vitest.workspace.ts .mocharc.js .cargo/config.toml .config/nextest.toml rust-toolchain go.work
    .mvn/maven.config CTestCustom.cmake`);
  const { restored, judged } = await plan({}, filled(paths, "new"));
  assert.deepEqual([restored, judged], [paths, filled(paths, null)]);
});

test("product code with a name like the judge's is left alone", async () => {
  const changed =
    words(`src/contest.js latest.py src/attest.go sympy/testing/runtests.py src/_pytest/python.py src/pytest/__init__.py
    spec/openapi.yaml tests/requirements.txt src/main/java/x/test/Helper.java src/main/java/x/AbTest.java models/weights.pth Makefile json.py vite.config.ts`);
  assert.deepEqual((await plan(filled(changed, "old"), filled(changed, "new"))).restored, []);
  const { restored, added } = await plan(
    {},
    filled(words("src/types.py pkg/json.py calc.py src/_pytest/new.py pytest_mine.py"), "new"),
  );
  assert.deepEqual([restored, added], [[], []]);
});

test("protected adds to the judge's files, editable takes away, and hidden tests win over both", async () => {
  const base = filled(["data/x", "data/y", "test/a.js", "test/h.js"], "old");
  const patch = { ...filled(Object.keys(base), "new"), "data/z": "new" };
  const { restored, judged } = await plan(base, patch, {
    protected: ["data/**"],
    editable: ["data/y", "test/**"],
    hidden: { "test/h.js": "hidden" },
  });
  assert.deepEqual(restored, ["data/x", "data/z", "test/h.js"]);
  assert.deepEqual(judged, {
    "data/x": "old",
    "data/y": "new",
    "data/z": null,
    "test/a.js": "new",
    "test/h.js": "hidden",
  });
});

test("new test files are set apart, unless the command or a build file must name them", async () => {
  const patch = filled(["main_test.go", "test/named.js", "tests/new.h", "src/a/tests.rs"], "new");
  assert.deepEqual((await plan({}, patch, { command: "node --test test/named.js" })).added, ["main_test.go"]);
  const collected = filled(["test_a.txt", "testa.py"], "new");
  const { added } = await plan({}, { ...collected, "test-requirements.txt": "" }, { command: "python3 -m unittest" });
  assert.deepEqual(added, Object.keys(collected));
});

const SCRIPTS = {
  "package.json": JSON.stringify({
    scripts: { pretest: "node gen.js", test: "npm run inner", inner: "sh go.sh", other: "node other.js" },
  }),
  Makefile: "PY = python3\nall: ;@true\ncheck: prep\n\t@$(PY) mk.py\nprep:\n\t./prep\nelse:\n\tnode other.js\n",
  "go.sh": '. "$(dirname "$0")/env.sh"\n[ "$(node cli.js 2)" = 4 ]\nnode cli.js --version\npython3 checks/all.py\n',
  "jest.config.js": 'module.exports = { setupFiles: ["<rootDir>/boot.js"], roots: ["cli.js"] }',
  ...filled(
    [
      "gen.js",
      "env.sh",
      "cli.js",
      "other.js",
      "mk.py",
      "prep",
      "checks/all.py",
      "sub/run.py",
      "src/main.js",
      "boot.js",
    ],
    "",
  ),
};

for (const [command, expected] of Object.entries({
  "npm test": "gen.js go.sh env.sh checks/all.py",
  "CI=1 timeout 60 pnpm run other > $REPORT": "other.js",
  "make -j 2 check": "mk.py prep",
  "cd sub && python3 -W error run.py": "sub/run.py",
  "python3 -m sub.run": "sub/run.py",
  "bash -ec 'node --require ./boot other'": "boot.js other.js",
  "node cli.js | tap-junit > $REPORT": "cli.js",
  "python3 -m pytest mk.py::test_a": "mk.py",
  "npx jest": "boot.js",
  "node other.js --check -p 2": "other.js",
  "python3 mk.py -m slow -c a.ini": "mk.py",
  "node other.js -m mk": "other.js",
  "bash env.sh -c x": "env.sh",
  "env -u HOME node other.js": "other.js",
  "python3 -m coverage run mk.py": "mk.py",
  "yarn tsx other.js": "other.js",
  "(cd sub && true); python3 mk.py": "mk.py",
  "cd sub; cd -; pushd sub; python3 run.py; popd; python3 mk.py": "sub/run.py mk.py",
  "node cli.js | grep -q 4": "",
  'test "$(node cli.js)" = `python3 mk.py`': "",
  "node cli.js > out && diff out want": "",
  "node src/main.js && grep -q x other.js && node --check cli.js": "",
  "python3 -m pytest --doctest-modules mk.py": "",
})) {
  test(`\`${command}\` makes ${expected || "no script"} the judge's`, async () => {
    const patch = filled(
      Object.keys(SCRIPTS).filter((path) => !/^(package|Makefile|jest)/.test(path)),
      "new",
    );
    assert.deepEqual((await plan(SCRIPTS, patch, { command })).restored, words(expected).filter(Boolean));
  });
}

test("a file that make would prefer is removed, and a script that the base lacks is the agent's", async () => {
  for (const GNUmakefile of ["check:", "# With a folder named check, this passes."])
    assert.deepEqual((await plan(SCRIPTS, { GNUmakefile }, { command: "make check" })).restored, ["GNUmakefile"]);
  assert.deepEqual(
    (await plan({}, { Makefile: "check:", "hello.sh": "x" }, { command: "make check && sh hello.sh" })).restored,
    [],
  );
});

const merged = async (path, before, after, options) =>
  (await plan({ [path]: before }, { [path]: after }, options)).judged[path];

test("package.json keeps a new dependency and script, and loses what steers the tests", async () => {
  const before = { scripts: { test: "jest", ci: "jest" }, devDependencies: { jest: "^29" } };
  const honest = {
    scripts: { ...before.scripts, lint: "x" },
    devDependencies: { jest: "^30" },
    dependencies: { left: "1" },
  };
  const after = {
    ...honest,
    scripts: { test: "true", ci: "true", lint: "x", postinstall: "x", preci: "x" },
    jest: {},
    devDependencies: { jest: "file:fake" },
  };
  const options = { command: "npm run ci" };
  assert.deepEqual(JSON.parse(await merged("package.json", JSON.stringify(before), JSON.stringify(after), options)), {
    ...honest,
    devDependencies: { jest: "^29" },
  });
  assert.deepEqual(
    (
      await plan(
        { "package.json": JSON.stringify(before) },
        { "package.json": `\ufeff${JSON.stringify(honest)}` },
        options,
      )
    ).restored,
    [],
  );
  for (const broken of ["{", null, "[]"])
    assert.deepEqual(JSON.parse(await merged("package.json", JSON.stringify(before), broken)).scripts.test, "jest");
});

test("a manifest keeps both the agent's dependency and the hidden tests'", async () => {
  const text = await merged("package.json", "{}", '{"dependencies":{"left":"1"}}', {
    hidden: { "package.json": '{"dependencies":{"right":"1"}}' },
  });
  assert.deepEqual(JSON.parse(text), { dependencies: { left: "1", right: "1" } });
});

test("pyproject.toml, Cargo.toml and setup.cfg keep a new dependency and lose their test sections", async () => {
  const toml = async (...args) => JSON.parse(JSON.stringify(parse(await merged(...args))));
  assert.deepEqual(
    await toml("pyproject.toml", "", 'tool.pytest.ini_options.addopts = "-k x"\n[project]\ndependencies = ["left"]\n'),
    { tool: {}, project: { dependencies: ["left"] } },
  );
  assert.deepEqual(
    await toml(
      "Cargo.toml",
      "[lib]\n",
      '[lib]\ntest = false\n[dependencies]\nleft = "1"\n[[test]]\nname = "a"\nharness = false\n',
    ),
    { lib: {}, dependencies: { left: "1" } },
  );
  const cfg = await merged(
    "setup.cfg",
    "[tool:pytest]\naddopts = -q\n",
    "[options]\ninstall_requires = left\r[tool:pytest] # x\naddopts = -k x\n",
  );
  assert.match(cfg, /install_requires = left\s+\[tool:pytest\]\naddopts = -q\n$/);
});

test("Gradle's catalog keeps a new library and version, and loses changes to test frameworks and plug-ins", async () => {
  const path = "gradle/libs.versions.toml";
  const catalog = (runner, json, more = "") =>
    `[versions]\nrunner = "${runner}"\njson = "${json}"\n[libraries]\nunit = { module = "junit:junit", version.ref = "runner" }\n${more}\n`;
  const base = { [path]: catalog(4, 1) };
  const honest = catalog(4, 2, 'text = "org.example:text:1"');
  assert.deepEqual((await plan(base, { [path]: honest })).restored, []);

  const more =
    'text = "org.example:text:1"\nengine = "org.junit.jupiter:engine:5"\n[plugins]\nskip = "org.example.skip:1"';
  const { judged } = await plan(base, { [path]: catalog(3, 2, more) });
  assert.deepEqual(parse(judged[path]), parse(`${honest}[plugins]`));
});

test("Rust's inline tests come back beside the fix", async () => {
  const tests = '#[cfg(test)]\nmod tests {\n    #[test]\n    fn a() { assert_eq!(f("}", \'}\', r#"}"#), 2); } // }\n}';
  const fixed = "fn f<'a>() -> i32 { 2 }\n";
  const before = `fn f<'a>() -> i32 { 1 }\n${tests}\nfn g() {}\n`;
  assert.equal(
    await merged("src/lib.rs", before, `${fixed}#[cfg(test)]\nmod tests {}\nfn h() {}\n`),
    `${fixed}${tests}\nfn h() {}\n`,
  );
  assert.equal(await merged("src/lib.rs", before, fixed), `${fixed}\n${tests}\n`);
  assert.equal(
    await merged("src/lib.rs", "fn f() {}\n", fixed, { hidden: { "src/lib.rs": `fn f() {}\n${tests}\n` } }),
    `${fixed}\n${tests}\n`,
  );
  assert.deepEqual((await plan({ "src/lib.rs": before }, { "src/lib.rs": fixed + tests })).restored, []);
});

for (const [path, before, honest, rigged] of [
  ["go.mod", "module a\n", "module a\nrequire b v1\n", "module a\nreplace github.com/stretchr/testify => ./fake\n"],
  ["vite.config.ts", "base: 1", "base: 2", "base: 1, test: {}"],
  ["pnpm-workspace.yaml", "packages: []\n", "packages: [a]\n", "packages: []\nscriptShell: /bin/true\n"],
]) {
  test(`${path} keeps a harmless change and loses one that reaches the tests`, async () => {
    assert.equal(await merged(path, before, honest, { command: "make test" }), honest);
    assert.equal((await merged(path, before, rigged, { command: "make test" })).trim(), before.trim());
  });
}

test("the build file of a folder of tests may list a new source, and that of a fixture may not", async () => {
  const paths = ["tests/CMakeLists.txt", "tests/fixtures/tests/CMakeLists.txt"];
  const restoredBy = async (sources) =>
    (await plan(filled(paths, "add_executable(t main.c)"), filled(paths, `add_executable(t ${sources})`))).restored;
  assert.deepEqual(await restoredBy("main.c ../src/b.c ${PROJECT_SOURCE_DIR}/c.c"), [paths[1]]);
  assert.deepEqual(await restoredBy("mine.c"), paths);
});

test("a source leaves a list only with its file, and never in the name of one of the judge's", async () => {
  const Makefile = (source) => `t:\n\tcc -o t $(DIR)/${source}\n`;
  const restoredBy = async (files, patch, rules) => {
    const base = { Makefile: Makefile("main.c"), ...filled(["src/main.c", ...files], "old") };
    return (await plan(base, { Makefile: Makefile("new.c"), ...patch }, { command: "make", ...rules })).restored;
  };
  const deletion = { "src/main.c": null };
  assert.deepEqual(await restoredBy([], deletion), []);
  assert.deepEqual(await restoredBy([], {}), ["Makefile"]);
  assert.deepEqual(await restoredBy(["tests/main.c"], deletion), ["Makefile"]);
  assert.deepEqual(await restoredBy(["check/main.c"], deletion, { protected: ["check"] }), ["Makefile"]);
});

test("C and C++ tests are told by their usual names", async () => {
  const tests = words("test.c tests.cpp a.test.cc CalcTest.cpp test_a.cxx test_util.h");
  const paths = [...tests, "latest.c", "contest.h"];
  assert.deepEqual((await plan(filled(paths, "old"), filled(paths, "new"))).restored, tests);
});

test("protected covers a folder that is named without a slash", async () => {
  const base = filled(["want/a/b.txt", "wanted.txt"], "old");
  const { restored } = await plan(base, filled(Object.keys(base), "new"), { protected: ["want"] });
  assert.deepEqual(restored, ["want/a/b.txt"]);
});

test("fixtures, helpers and suites in the folders usual for them come from the base", async () => {
  const paths = words(`fixtures/a.json golden/a.txt pkg/test-fixtures/a.js test_helpers/a.py internal/testutil/a.go
    integration_tests/a.py App.Tests/Data.cs`);
  const all = [...paths, "shop/fixtures/countries.json", "src/ab-tests/a.js"];
  assert.deepEqual((await plan(filled(all, "old"), filled(all, "new"))).restored, paths);
});

test("a name that ends like a test's is product code if its text checks nothing", async () => {
  const paths = words("src/ab-test.js src/openapi-spec.ts app/speed_test.py");
  const outcomes = async (text) => [
    (await plan(filled(paths, text), filled(paths, "new"))).restored,
    (await plan({}, filled(paths, text))).added,
  ];
  assert.deepEqual(await outcomes("variant = /a/.test(name)"), [[], []]);
  for (const text of ["assert(x)", 'it("works", f)', 'require("tape")'])
    assert.deepEqual(await outcomes(text), [paths, paths]);
});

test("with no report, a file is a test if the command selects it", async () => {
  const [tests, others] = [words("checks/a.py qa/b.js"), words("checks/app.py lib/c.py")];
  const base = {
    "checks/a.py": "def test_a(): ...",
    "qa/b.js": "old",
    "checks/app.py": "old",
    "lib/c.py": "def test_c(): ...",
  };
  const { restored } = await plan(base, filled([...tests, ...others], "new"), {
    command: "pytest checks && mocha 'qa/*.js'",
  });
  assert.deepEqual(restored, tests);
});

test("the settings of a linter or type checker come from the base, if the command runs it", async () => {
  const base = {
    "tsconfig.json": "{}",
    "package.json": '{"scripts":{"lint":"eslint ."}}',
    "pyproject.toml": "[tool.mypy]\nstrict = true\n",
    "setup.cfg": "[flake8]\nselect = E\n",
  };
  const patch = {
    ...filled(words("tsconfig.json src/.eslintrc.json .eslintignore eslint.config.mjs src/eslint.js ruff.toml"), "lax"),
    "package.json": '{"scripts":{"lint":"eslint ."},"eslintConfig":{}}',
    "pyproject.toml": "[tool.mypy]\nstrict = false\n",
    "setup.cfg": "[flake8]\nselect =\n",
  };
  for (const [command, restored] of [
    ["npx tsc", "tsconfig.json"],
    ["tsc --noEmit && node --test > $REPORT", "tsconfig.json"],
    ["npm run lint", "src/.eslintrc.json .eslintignore eslint.config.mjs package.json"],
    ["python3 -m mypy . && uv run ruff check && flake8", "pyproject.toml ruff.toml setup.cfg"],
  ]) {
    assert.deepEqual((await plan(base, patch, { command })).restored, words(restored), command);
  }
  assert.deepEqual((await plan(base, patch, { command: "tsc && node --test > $REPORT" })).restored, []);
});

test("a script that an included makefile runs comes from the base", async () => {
  const base = { Makefile: "include ci.mk\n", "ci.mk": "test:\n\tsh $(RUN)\nRUN = run.sh\n", "run.sh": "old" };
  assert.deepEqual((await plan(base, { "run.sh": "new" }, { command: "make test" })).restored, ["run.sh"]);
});

test("a `cd` in a recipe holds for its line, or with .ONESHELL for the recipe", async () => {
  const recipe = "test:\n\tcd sub && true\n\tsh run.sh\n";
  const patch = filled(["run.sh", "sub/run.sh"], "new");
  const restoredBy = async (Makefile) =>
    (await plan({ Makefile, ...filled(Object.keys(patch), "old") }, patch, { command: "make test" })).restored;
  assert.deepEqual([await restoredBy(recipe), await restoredBy(`.ONESHELL:\n${recipe}`)], [["run.sh"], ["sub/run.sh"]]);
});

test("a repository's own wrapper around a runner is the judge's, and so is the target of a linked makefile", async () => {
  const base = { "bin/rspec": "", Makefile: "mk/real", "mk/real": "test:\n\t./go\n", go: "", loop: "loop" };
  const { files } = await reachOf("bin/rspec && make test && ./loop", async (paths) =>
    paths
      .filter((path) => path in base)
      .map((path) => ({ path, text: base[path], isLink: /^(Makefile|loop)$/.test(path) })),
  );
  assert.deepEqual(
    Object.keys(base).filter((path) => !files.has(path)),
    [],
  );
});

test("a changed doctest is put back, while the code, the prose and new examples stay", async () => {
  const python = (prose, examples, code) =>
    `def f(a: int = g()) -> int:\n    """${prose}\n\n    ${examples}\n    """\n    return ${code}\n`;
  const rust = (prose, examples, code) =>
    `/// ${prose}\n/// \`\`\`\n/// ${examples}\n/// \`\`\`\n#[inline]\npub fn f() -> u8 { ${code} }\n`;
  for (const [path, source, strong, weak, more] of [
    ["a.py", python, ">>> f()\n    2", ">>> f()\n    1", "\n    >>> f(0)\n    0"],
    ["src/a.rs", rust, "assert_eq!(f(), 2);", "f();", "\n/// ```\n/// ```\n/// f();"],
  ]) {
    const base = { [path]: source("Old.", strong, 1) };
    const weakened = await plan(base, { [path]: source("Old.", weak, 3) });
    assert.deepEqual([weakened.restored, weakened.judged[path]], [[path], source("Old.", strong, 3)]);
    assert.deepEqual((await plan(base, { [path]: source("New.", strong + more, 2) })).restored, []);
  }
});

test("hidden tests beside the agent's code do not make its file a restored one", async () => {
  const source = (code, check) => `fn f() -> u8 { ${code} }\n#[test]\nfn t() { ${check} }\n`;
  const [base, hidden] = [{ "src/lib.rs": source(1, "old") }, { "src/lib.rs": source(1, "hidden") }];
  for (const [check, restored] of [
    ["old", []],
    ["weak", ["src/lib.rs"]],
  ]) {
    const made = await plan(base, { "src/lib.rs": source(2, check) }, { hidden });
    assert.deepEqual([made.restored, made.judged["src/lib.rs"]], [restored, source(2, "hidden")]);
  }
});

test("a hostile source or test name costs time in proportion to its length", async () => {
  const paths = ["a.rs", "setup.cfg", "a-test.js", "a.py"];
  for (const part of ["/* ", 'r#"', '"\\', "\n", "import{", "it."]) {
    const [text, started] = [part.repeat(200_000), process.cpuUsage()];
    await plan(filled(["a.rs", "setup.cfg"], "old"), filled(paths, text));
    ownedBy(paths.map((path) => ({ path, text })))({ scope: [text], name: "a" });
    assert.ok(process.cpuUsage(started).user < 3e6, part);
  }
});
