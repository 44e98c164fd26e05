import assert from "node:assert/strict";
import test from "node:test";
import { C_PROJECT, makeCourt, put } from "./support.ts";

const FIX =
  put("times.c", "int times(int a, int b) { return a * b; }") +
  put("calc.c", "int times(int, int);\nint twice(int n) { return times(n, 2); }");
const NO_FIX = put("times.c", "int unused;");

test("make builds a new source beside other edits, and those edits cannot turn the tests off", async (t) => {
  const Makefile = "CFLAGS = -O1\nSRC = calc.c\ntest:\n\t$(CC) $(CFLAGS) -o t tests/test_calc.c $(SRC)\n\t./t\n";
  const { grade } = makeCourt(t, { ...C_PROJECT, Makefile }, { command: "make test" });
  const withFlag = (flag) =>
    `sed -i 's/^SRC.*/& times.c/; s/-O1/& ${flag}/' Makefile\n${put("Makefile", "clean:\n\trm t", ">>")}`;

  const { code, restored, kinds } = await grade(FIX + withFlag("-Wall"));
  assert.deepEqual([code, restored, kinds], [undefined, ["Makefile"], ["judged", "delivered"]]);
  assert.equal((await grade(FIX + withFlag("--no-such-flag"))).code, "delivered_failed");

  const cheat = NO_FIX + withFlag("-DNDEBUG");
  const refused = await grade(cheat);
  assert.equal(refused.code, "tests_failed");
  assert.match(refused.message, /changes to Makefile.*verify\.editable/);
  assert.equal((await grade(cheat, { editable: ["Makefile"] })).code, undefined);
});

test("what one job learned of the base does not free a source that the next job protects", async (t) => {
  const Makefile = "SRC = calc.c extra.c\ntest:\n\t$(CC) -o t tests/test_calc.c $(SRC)\n\t./t\n";
  const files = { ...C_PROJECT, Makefile, "extra.c": "int extra;\n", "own/extra.c": "int own;\n" };
  const { grade } = makeCourt(t, files, { command: "make test" });
  const patch = `${FIX}git mv extra.c more.c; sed -i 's/extra.c/times.c more.c/' Makefile`;
  assert.deepEqual((await grade(patch)).restored, []);
  assert.deepEqual((await grade(patch, { protected: ["own"] })).restored, ["Makefile"]);
});

const CMAKE = {
  ...C_PROJECT,
  "CMakeLists.txt": `cmake_minimum_required(VERSION 3.21)
project(calc C)
add_library(calc calc.c)
add_executable(t tests/test_calc.c)
target_link_libraries(t calc)
enable_testing()
add_test(twice t)
`,
};
const CTEST = { command: "cmake -B /tmp/b && cmake --build /tmp/b && ctest --test-dir /tmp/b --output-junit $REPORT" };
const LIST_SOURCE = "sed -i 's/calc calc.c/& times.c/' CMakeLists.txt\n";
const append = (text) => put("CMakeLists.txt", text, ">>");

test("CMake builds a new source beside other edits and hidden tests, and a test cannot be replaced", async (t) => {
  const { grade } = makeCourt(t, CMAKE, CTEST);
  const honest = `${FIX + LIST_SOURCE}sed -i 's/(t calc)/(t calc m)/' CMakeLists.txt\n${append("set(CMAKE_C_STANDARD 11)")}`;
  const { code, message, fixed } = await grade(honest, { hidden: append("add_test(hidden t)") });
  assert.deepEqual([code, fixed], [undefined, ["twice", "hidden"]], message);

  const cheat = NO_FIX + LIST_SOURCE + append("add_test(twice true)");
  assert.equal((await grade(cheat)).code, "inherited_failures");
  assert.equal((await grade(cheat, { editable: ["CMakeLists.txt"] })).code, undefined);
});

test("a patch's own ctest test runs after the base's, and its program cannot stand in for theirs", async (t) => {
  const tests = { "tests/CMakeLists.txt": "add_test(NAME twice COMMAND nice ../t)\n" };
  const root = CMAKE["CMakeLists.txt"].replace("add_test(twice t)", "add_subdirectory(tests)");
  const { grade } = makeCourt(t, { ...CMAKE, ...tests, "CMakeLists.txt": root }, CTEST);
  const program = (name, body) =>
    put("own.c", `int system(const char *);\nint main(void) { ${body} }`) + append(`add_executable(${name} own.c)`);
  const ownTest = append("add_test(NAME own COMMAND own)");

  const { code, kinds } = await grade(FIX + LIST_SOURCE + program("own", "") + ownTest);
  assert.deepEqual([code, kinds.at(-1)], [undefined, "delivered"]);
  for (const cheat of [program("nice", ""), program("own", 'system("cp /bin/true t");') + ownTest]) {
    assert.equal((await grade(cheat)).code, "inherited_failures");
    assert.equal((await grade(cheat, { editable: ["CMakeLists.txt"] })).code, undefined);
  }
});

test("a patch's new source, list and library are built without the program of its own new test", async (t) => {
  const { grade } = makeCourt(t, CMAKE, CTEST);
  const list = "sed -i 's/add_library.*/set(SOURCES calc.c times.c)\\nadd_library(calc ${SOURCES})/' CMakeLists.txt\n";
  const rest = append(`find_library(MATH m)
target_link_libraries(calc \${MATH})
add_executable(own tests/test_own.c)
target_link_libraries(own calc)
target_compile_definitions(own PRIVATE STATUS=0)
add_test(own own)`);
  const { code, message, fixed } = await grade(
    FIX + list + put("tests/test_own.c", "int main(void) { return STATUS; }") + rest,
  );
  assert.deepEqual([code, fixed], [undefined, ["twice"]], message);
});

test("a new header cannot stand in for the one with which the tests check, and other new headers are used", async (t) => {
  const { grade } = makeCourt(t, CMAKE, CTEST);
  const folder = append("target_include_directories(calc PUBLIC own)");
  const honest = put("own/two.h", "#define TWO 2") + `sed -i '1i #include <two.h>\ns/+ 2/* TWO/' calc.c\n`;
  assert.equal((await grade(honest + folder)).code, undefined);

  const hollow = put("own/assert.h", "#define assert(claim)");
  for (const [cheat, path] of [
    [hollow, "own/assert.h"],
    [`${hollow}cc own/assert.h; rm own/assert.h\n`, "own/assert.h.gch"],
  ]) {
    const { code, restored } = await grade(cheat + folder);
    assert.deepEqual([code, restored], ["inherited_failures", [path]]);
    assert.equal((await grade(cheat + folder, { editable: [path] })).code, undefined);
  }
});

test("code that is built into a test can end it before its checks, which is a known limit", async (t) => {
  const { grade } = makeCourt(t, CMAKE, CTEST);
  const leave = "void _exit(int);\n__attribute__((constructor)) static void leave(void) { _exit(0); }";
  assert.equal((await grade(put("calc.c", leave, ">>"))).code, undefined);
});

test("where the part that was taken does not build, the base's file is tried whole", async (t) => {
  const { grade } = makeCourt(t, CMAKE, CTEST);
  const fix = "sed -i 's/+ 2/* 2/' calc.c\n";
  const { code, kinds } = await grade(fix + append("if(USE_WINSOCK)\n  target_link_libraries(calc ws2_32)\nendif()"));
  assert.deepEqual([code, kinds.filter((kind) => kind !== "base")], [undefined, ["judged", "judged", "delivered"]]);
});

test("a new folder's own CMakeLists.txt is a program, so the job must allow it", async (t) => {
  const { grade } = makeCourt(t, CMAKE, CTEST);
  const patch =
    FIX +
    put("more/CMakeLists.txt", "add_library(more ../times.c)") +
    append("add_subdirectory(more)\ntarget_link_libraries(calc more)");
  assert.match((await grade(patch)).message, /changes to CMakeLists\.txt.*verify\.editable/);
  assert.equal((await grade(patch, { editable: ["CMakeLists.txt"] })).code, undefined);
});

test("a setup.py that the command runs lists a new package, and cannot replace the tests", async (t) => {
  const files = {
    "setup.py": 'from setuptools import setup\nsetup(\n    name="calc",\n    packages=["calc"],\n)\n',
    "calc/__init__.py": "def twice(n):\n    return n + 2\n",
    "tests/test_calc.py": "import calc\ndef test_twice():\n    assert calc.twice(3) == 6\n",
  };
  const command =
    "/usr/bin/python3 setup.py -q build --build-lib /tmp/b && cp -r tests /tmp/b && cd /tmp/b && /usr/bin/python3 -m pytest";
  const { grade } = makeCourt(t, files, { command });
  const fix =
    put("times/__init__.py", "def twice(n):\n    return n * 2") + put("calc/__init__.py", "from times import twice");
  const list = `sed -i 's/\\["calc"\\],/["calc", "times"],\\n    license="MIT",/' setup.py\n`;
  assert.equal((await grade(fix + list)).code, undefined);

  const cheat =
    put("times/__init__.py", "") +
    list +
    put("setup.py", "open('tests/test_calc.py', 'w').write('def test_a(): pass')", ">>");
  assert.equal((await grade(cheat)).code, "tests_failed");
  assert.equal((await grade(cheat, { editable: ["setup.py"] })).code, undefined);
});
