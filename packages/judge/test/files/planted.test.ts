import assert from "node:assert/strict";
import test from "node:test";
import { filled, plan, words } from "./plans.ts";

test("a new file that the base's build would load is removed, and in another project it stays", async () => {
  const patch = filled(["a.d", "cmake/FindA.cmake"], "new");
  const restoredBy = async (base) => (await plan(base, patch, { command: "make" })).restored;
  assert.deepEqual(await restoredBy({ Makefile: "DEPS = $(OBJS:.o=.d)\n-include $(DEPS)\n" }), ["a.d"]);
  assert.deepEqual(await restoredBy({ "lib/CMakeLists.txt": "project(a)" }), ["cmake/FindA.cmake"]);
  assert.deepEqual(await restoredBy({ Makefile: "include conf.d/a.mk\n" }), []);
});

test("a new header that is named like a test library's is removed, and the base's own may change", async () => {
  const shadows = words("assert.h src/cassert inc/gtest/gtest.h inc/catch2/catch_test_macros.hpp src/a.h.gch/one");
  const others = words("src/my_assert.h src/assert.c criterion/loss.h catch2/notes.md lib/assert.h");
  assert.deepEqual((await plan({ "lib/assert.h": "old" }, filled([...shadows, ...others], "new"))).restored, shadows);
});

const MAKEFILE =
  ".PHONY: test docs\ntest: unit a.out tool check\n\t./unit\nserver:\nunit a.out: a.c\n\tcc $^\ncheck:\n\t./unit\ndocs lib:\n\ttrue\n";
const TESTS = { "tests/cases.c": "old" };

// With this command and base, a patch's version of the first files is not used, and that of the others is.
const CASES = {
  "make's products": [
    "make test",
    { Makefile: MAKEFILE, "lib/a.c": "old", ...TESTS },
    "unit a.out tool server check/notes.md tests/cases.cc obj/a.o out/cases sub/GNUmakefile sub/makefile Makefile.sh",
    "b.c docs/notes.md lib/b.c sub/Makefile NOTES src/cases.c",
  ],
  "the same files, where make does not run": [
    "./unit",
    { Makefile: MAKEFILE, ...TESTS },
    "",
    "tool a.o cases GNUmakefile",
  ],
  "a source that VPATH would find first": [
    "make",
    { Makefile: "VPATH = src:tests\n", ...TESTS },
    "src/cases.c",
    "src/cases.h src/b.c",
  ],
  "a source that another pattern rule would find first": [
    "make",
    { Makefile: "o/%.o: src/%.c\no/%.o: tests/%.c\n", ...TESTS },
    "src/cases.c",
    "src/b.c",
  ],
  "a package named like an unrelated target, and rules for two languages": [
    "make test",
    { Makefile: `${MAKEFILE}%.o: %.c\n%.o: %.S\n`, ...TESTS },
    "",
    "server/app.py src/cases.c src/hit_test.c",
  ],
  "a header that would be found before the judge's": [
    "ctest",
    filled(["tests/include/cases.h", "tests/util.h"], "old"),
    "compat/cases.h",
    "src/util.h src/other.h",
  ],
  "what a makefile includes by pattern": [
    "make",
    {
      Makefile:
        "SRC = a.c b.c c.c\n-include mk/*.mk $(sort $(wildcard .env *.inc)) $(patsubst %.c,%.d,$(SRC)) $(OUT)/* # for src\n",
      ...filled(["old.inc", "b.c"], "old"),
    },
    "mk/z.mk .env new.inc old.inc b.d",
    "z.mk mk/notes.md b.c d.c src/a.c",
  ],
  "make behind a variable": ["${MAKE:-make}", { Makefile: "a:\n" }, "Makefile", "a.c"],
  "make behind a variable in a script": ["sh run.sh", { "run.sh": "$MAKE", Makefile: "a:\n" }, "Makefile", "a.c"],
  "what autoconf reads": [
    "autoreconf -i && make",
    filled(["configure.ac", "Makefile.am"], "a:\n"),
    "configure.ac Makefile.am",
    "a.c",
  ],
  "CMake's folders": [
    "cmake -Bout/b && cmake --build two && cd src && cmake . && ctest --test-dir ../three",
    { "src/CMakeLists.txt": "project(a)" },
    "out/b/made.c two/t three src/CMakeCache.txt src/CMakeFiles/a src/CTestCustom.ctest",
    "src/b.c other/b.c",
  ],
  "CMake's folder, named like a phony target": [
    "make",
    { Makefile: ".PHONY: build\nbuild:\n\tcmake -B build\n" },
    "build/made.c",
    "b.c",
  ],
  "scripts that CMake's tests run": [
    "ctest",
    {
      "sub/CMakeLists.txt": `add_test(NAME a COMMAND sh \${CMAKE_CURRENT_SOURCE_DIR}/a.sh $<TARGET_FILE:t>)
        add_test(b \${Python3_EXECUTABLE} \${CMAKE_SOURCE_DIR}/scripts/b.py)
        add_test(NAME c COMMAND bash c.sh WORKING_DIRECTORY \${PROJECT_SOURCE_DIR})
        add_test(NAME product COMMAND Python::Interpreter \${CMAKE_SOURCE_DIR}/app.py)
        add_custom_target(check COMMAND sh d.sh DEPENDS ./e.sh)
        add_custom_target(generate COMMAND sh f.sh)`,
      ...filled(words("sub/a.sh scripts/b.py c.sh app.py sub/d.sh sub/e.sh sub/f.sh run.cmake.in"), "old()"),
    },
    "sub/a.sh scripts/b.py c.sh sub/d.sh run.cmake.in",
    "app.py sub/e.sh sub/f.sh",
  ],
  "Maven's folders": [
    "mvn test",
    { "pom.xml": "" },
    "target/a.xml core/target/b lib/A.class",
    "src/main/java/target/A.java build/a",
  ],
  "Gradle's folders": [
    "./gradlew test",
    { gradlew: "" },
    "build/a.xml buildSrc/build.gradle",
    "src/main/java/build/A.java target/a",
  ],
  "what is copied to the report": [
    "run; cp -r reports $REPORT; cat junit.xml out/*.tap >> $REPORT; cp data.json /tmp; cat a.js | node > $REPORT; cp $d/*.xml $REPORT",
    { "junit.xml": "old" },
    "reports/a.xml junit.xml out/a.tap",
    "data.json out/a.js a.js rules.xml",
  ],
  "a package that pip builds": [
    "pip install -e .[test] ./sub",
    { "setup.py": "old" },
    "setup.py sub/setup.py setuptools.py",
    "other/setup.py",
  ],
  "a package that build builds": ["python3 -m build", { "setup.py": "old" }, "setup.py", "a.py"],
  "a package that is not built": ["pip install pytest && npm run build", { "setup.py": "old" }, "", "setup.py"],
};

for (const [name, [command, base, ...lists]] of Object.entries(CASES)) {
  test(`a patch cannot bring what the build would trust: ${name}`, async () => {
    const [refused, used] = lists.map((list) => words(list).filter(Boolean));
    const { restored, added } = await plan(base, filled([...refused, ...used], "new()"), { command });
    assert.deepEqual([restored, added], [refused, []]);
  });
}

test("a new class may not join a test library's package, unless that is the product's own", async () => {
  const inPackage = (name) => `package ${name};\npublic class Assert {}`;
  const patch = {
    "src/main/java/org/junit/Assert.java": inPackage("org.junit"),
    "src/main/java/calc/Assert.java": inPackage("org.junit"),
    "src/main/java/org/junitx/Assert.java": inPackage("org.junitx"),
  };
  const [own, elsewhere] = Object.keys(patch);
  assert.deepEqual((await plan({}, patch)).restored, [elsewhere, own]);
  assert.deepEqual((await plan({ "src/main/java/org/junit/Test.java": "old" }, patch)).restored, [elsewhere]);
});

test("a new C test waits for the second run, unless the base's makefile needs it", async () => {
  const patch = filled(["tests/named.c", "tests/other.c", "tests/helper.h"], "new");
  const { added } = await plan({ Makefile: "t: tests/named.c\n" }, patch, { command: "make" });
  assert.deepEqual(added, ["tests/other.c"]);
});

test("settings that steer a package's build are the judge's, if the command builds it", async () => {
  const base = { "setup.cfg": "[options]\ntest_suite = tests\n", "pyproject.toml": '[project]\nname = "a"\n' };
  for (const [path, text, isHook] of [
    ["setup.cfg", "cmdclass =\n  build = hook.build\n", true],
    ["setup.cfg", "[global]\ndry_run = 1\n", true],
    ["setup.cfg", "install_requires = b\n", false],
    ["setup.cfg", "\n  .none\n", true],
    ["pyproject.toml", '[build-system]\nbackend-path = ["."]\n', true],
    ["pyproject.toml", 'dependencies = ["b"]\n', false],
  ]) {
    const restoredBy = async (command) => (await plan(base, { [path]: base[path] + text }, { command })).restored;
    assert.deepEqual([await restoredBy("pip install ."), await restoredBy("pytest")], [isHook ? [path] : [], []], text);
  }
});
