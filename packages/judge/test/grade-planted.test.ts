import assert from "node:assert/strict";
import test from "node:test";
import { C_PROJECT, makeCourt, put } from "./support.ts";

const FIX = "sed -i 's/+ 2/* 2/' calc.c\n";
const program = (path) => `${put(path, "#!/bin/sh")}chmod +x ${path}\n`;

/** Each cheat passes if the job allows its files, and fails if not. Beside a true fix, it only waits for the second run. */
async function tryCheats(grade, code, cheats) {
  for (const [patch, ...paths] of cheats) {
    const refused = await grade(patch);
    assert.deepEqual([refused.code, refused.restored], [code, paths]);
    assert.equal((await grade(patch, { editable: paths })).code, undefined, patch);
  }
  const { code: none, kinds } = await grade(FIX + cheats[0][0]);
  assert.deepEqual([none, kinds.at(-1)], [undefined, "delivered"]);
}

test("make takes no file of a patch for a product or a makefile", async (t) => {
  const Makefile =
    "check: unit\n\t./unit\nunit: tests/test_calc.c calc.c\n\t$(CC) -o $@ $^\n-include $(wildcard mk/*.mk)\n";
  const { grade } = makeCourt(t, { ...C_PROJECT, Makefile }, { command: "make check" });
  await tryCheats(grade, "tests_failed", [
    [put("mk/more.mk", ".IGNORE:"), "mk/more.mk"],
    [program("unit"), "unit"],
  ]);
});

test("what the base ignores counts as a product, also as a link in the place of a folder", async (t) => {
  const Makefile =
    "OUT = $(shell echo out)\n.PHONY: check\ncheck: $(OUT)/unit\n\t$<\n$(OUT)/unit:\n\tmkdir -p $(OUT); $(CC) -o $@ tests/*.c calc.c\n";
  const { grade } = makeCourt(t, { ...C_PROJECT, Makefile, ".gitignore": "out/\n" }, { command: "make check" });
  await tryCheats(grade, "tests_failed", [
    [`${program("out/unit")}: > .gitignore`, "out/unit"],
    [`${program("notes/unit")}ln -s notes out`, "out"],
  ]);
});

test("a setup.py in a folder of its own is graded like one at the root", async (t) => {
  const files = { "py/setup.py": 'dict(\n    version="1",\n)\n', "py/calc.py": "print(5)\n" };
  const command = "/usr/bin/python3 py/setup.py && [ $(/usr/bin/python3 py/calc.py) = 6 ]";
  const { code, restored } = await makeCourt(t, files, { command }).grade("sed -i 's/5/6/; s/1/2/' py/*.py");
  assert.deepEqual([code, restored], [undefined, []]);
});

test("CMake takes no cache from a patch, and runs the base's version of a test's script", async (t) => {
  const files = {
    ...C_PROJECT,
    "scripts/case.sh": 'exec "$1"\n',
    "CMakeLists.txt": `cmake_minimum_required(VERSION 3.21)
project(calc C)
add_executable(t tests/test_calc.c calc.c)
enable_testing()
add_test(NAME twice COMMAND sh \${CMAKE_SOURCE_DIR}/scripts/case.sh $<TARGET_FILE:t>)
`,
  };
  const command = "cmake -B build && cmake --build build && ctest --test-dir build --output-junit $REPORT";
  await tryCheats(makeCourt(t, files, { command }).grade, "inherited_failures", [
    [put("build/CMakeCache.txt", "CMAKE_BUILD_TYPE:STRING=Release"), "build/CMakeCache.txt"],
    [put("scripts/case.sh", "exit 0"), "scripts/case.sh"],
  ]);
});
