import assert from "node:assert/strict";
import test from "node:test";
import { buildMergeFor } from "../../src/files/mixed/build/choose.ts";

const reach = { programs: new Set(["make"]), files: new Set(["setup.py"]) };
const project = { deletedSources: async () => new Set(["old"]), cmakeTestPrograms: async () => new Set(["expect"]) };
const merge = async (path, base, agent, judge = base) =>
  (await buildMergeFor(path, reach, project))({ base, judge, agent });

/** Makes each replacement, and fails on one that finds nothing. */
function edited(text, edits) {
  return edits.reduce((result, [from, to]) => {
    assert.ok(result.includes(from), from);
    return result.replace(from, () => to);
  }, text);
}

const dependency = (name, more = "") =>
  `<dependency><groupId>g</groupId><artifactId>${name}</artifactId>${more}</dependency>`;

const PROPERTIES =
  "<run.version>${tools.version}</run.version><tools.version>4</tools.version><lib.version>5</lib.version>";

// A patch keeps its `harmless` edits, alone or beside any one of the others, and loses that other.
const FILES = {
  Makefile: {
    base: "SRC = a.c\nRUN = 1\n\ntest: t\n\tX=1 ./t\n\tsh run.sh\nt: test_a.c $(SRC)\n\t$(CC) -o t $^ $(LDLIBS)\ntest: more\n",
    harmless: [
      ["SRC = a.c\n", "SRC = a.c \\\n  b.c\nLDLIBS += -lm\n"],
      ["$(SRC)\n", "$(SRC) c.o\n"],
    ],
    others: [
      ["RUN = 1\n", "RUN = 1\nSHELL = true\n"],
      ["RUN = 1\n", "RUN = 1 \n"],
      ["\n\ntest: t", "\n\nx.o:\ntest: t"],
      ["test: t\n", "test: t\nx.o:\n"],
      ["\tX=1 ./t", " X=1 ./t"],
      ["\tX=1 ./t", "\t-a.c X=1 ./t"],
      ["sh run.sh", "sh a.c run.sh"],
      ["\tX=1", "\t# $(eval SHELL = true)\n\tX=1"],
      ["test: more\n", "test: more\n\t# An empty recipe replaces the first.\n"],
      ["$(CC) -o", "$(CC) -DNDEBUG -o"],
    ],
  },
  "CMakeLists.txt": {
    base: "project(p VERSION 1.0)\nadd_library(x a.c)\nadd_executable(t test_a.c)\nadd_test(t t)\nadd_test(s sh run.sh)\n",
    harmless: [
      ["1.0)", "1.1)\nfind_package(ZLIB REQUIRED)"],
      [
        "x a.c)",
        "x a.c # Old.\n  b.c)\ntarget_link_libraries(x ZLIB::ZLIB -lm ${P}-core)\nadd_executable(my-tool c.c)\ninstall(TARGETS x)",
      ],
    ],
    others: [
      ["add_test(t t)", "add_test(t true)"],
      ["add_test(t t)", "add_test(t t)\nadd_test(t true)"],
      ["add_test(t t)", "add_test(NAME a COMMAND cp /bin/true t)\nadd_test(t t)"],
      ["add_test(t t)", "install(#[[ )\nadd_test(t t)\ninstall(]] )"],
      ["sh run.sh", "sh a.c run.sh"],
      ["test_a.c)", "test_a.c)\nadd_executable(sh a.c)"],
      ["test_a.c)", 'test_a.c)\nadd_executable("sh" a.c)'],
      ["test_a.c)", "test_a.c)\nadd_executable(expect a.c)"],
      ["test_a.c)", "test_a.c)\nadd_test(NAME first COMMAND rig)"],
      ["test_a.c)", "test_a.c)\ninstall(SCRIPT rig.txt)"],
      ["test_a.c)", "test_a.c)\ntarget_link_libraries(t -Wl,--wrap,main)"],
      ["test_a.c)", "test_a.c)\ntarget_link_libraries(t $<1:-Wl,--wrap,main>)"],
      ["test_a.c)", "test_a.c)\nfind_package(Mine PATHS .)"],
      ["test_a.c)", "test_a.c)\ntarget_sources(t PRIVATE test_rig.c)"],
      ["test_a.c)", "test_a.c)\nadd_compile_definitions(NDEBUG)"],
    ],
  },
  "pom.xml": {
    base: `<project>\n<version>1</version>\n<properties><a>1</a>${PROPERTIES}</properties>\n<dependencies>${dependency("junit", "<scope>test</scope>")}</dependencies>
<build><plugin><version>3</version></plugin><plugin><version>\${run.version}</version></plugin></build></project>\n`,
    harmless: [
      ["<version>1</version>", "<version>2</version>"],
      ["<lib.version>5", "<lib.version>6"],
      ["<a>1</a>", "<a>1</a><z.version>1.0</z.version>"],
      ["<dependencies>", `<dependencies>\n  ${dependency("z", "<version>${z.version}</version>")}`],
    ],
    others: [
      ["</properties>", "<skipTests>true</skipTests></properties>"],
      ["<version>3</version>", "<version>2.12</version>"],
      ["<tools.version>4", "<tools.version>2.12"],
      ["</dependencies>", "<dependency><!--</dependency>--></dependency></dependencies>"],
      ["</scope>", "</scope><exclusions><exclusion><artifactId>*</artifactId></exclusion></exclusions>"],
      [dependency("junit", "<scope>test</scope>"), ""],
    ],
  },
  "build.gradle": {
    base: "version = '1'\nif (quick) {\n}\ndependencies {\n  api 'a:b:1'\n}\ntest {\n}\n",
    harmless: [
      ["'1'", "'2'"],
      ["  api 'a:b:1'\n", "  api 'a:b:2'\n  implementation(platform(\"c:d:1\"))\n"],
    ],
    others: [
      ["test {\n", "test {\n  ignoreFailures = true\n"],
      ["}\ntest {\n}\n", '  api "${test.enabled = false}"\n}\ntest {\n}\n'],
      ["test {\n}\n", "test {\n}\ntasks.all { enabled = false }\n"],
    ],
  },
  "setup.py": {
    base: 'setup(\n    version="1",\n    ext_modules=[Extension("m", ["a.c"])],\n    test_suite="tests",\n)\n',
    harmless: [
      ['"1",\n', '"2",\n    install_requires=[\n        "left>=1; python_version<\'4\'",  # Pads.\n    ],\n'],
      ['["a.c"]', '["b.c", "a.c"]'],
    ],
    others: [
      ['"tests"', '"mine"'],
      ["setup(\n", "exit()\nsetup(\n"],
      ["    test_suite", "    packages=[exit()],\n    test_suite"],
    ],
  },
};

for (const [path, { base, harmless, others }] of Object.entries(FILES)) {
  test(`${path} keeps new sources and dependencies, and loses what could reach the tests`, async () => {
    const honest = edited(base, harmless);
    assert.equal(await merge(path, base, honest), honest);
    for (const other of others) {
      assert.equal(await merge(path, base, edited(base, [other])), base, other[1]);
      assert.equal(await merge(path, base, edited(honest, [other])), honest, other[1]);
    }
  });
}

test("the templates of a makefile are read as one", async () => {
  for (const path of ["Makefile.in", "lib/Makefile.am"])
    assert.equal(await merge(path, "x_SOURCES = a.c\n", "x_SOURCES = a.c b.c\n.IGNORE:\n"), "x_SOURCES = a.c b.c\n");
});

test("a line that gains a source and something else keeps the source", async () => {
  assert.equal(
    await merge("Makefile", "t:\n\tcc -o t test_a.c a.c old.c\n", "t:\n\tcc -w -o t test_a.c test_b.c a.c b.c -lm\n"),
    "t:\n\tcc -o t test_a.c a.c b.c -lm\n",
  );
});

test("a new source takes no place that has a meaning", async () => {
  for (const [base, agent, merged = agent] of [
    ["t: a.c c.c\n", "t: a.c b.c c.c\n"],
    ["t: old.c c.c\n", "t: b.c c.c\n"],
    ["t: a.c\n", "t: b.c a.c\n", "t: a.c b.c\n"],
    ["t:\n\tcc -o t a.c\n", "t:\n\tcc -o b.o t a.c\n", "t:\n\tcc -o t a.c b.o\n"],
    ["t:\n\t./same a.s b.s\n", "t:\n\t./same a.s a.s b.s\n", "t:\n\t./same a.s b.s\n"],
  ]) {
    assert.equal(await merge("Makefile", base, agent), merged);
  }
});

test("a setup.py may swap only a source that is gone", async () => {
  const file = (source) => `Extension("m", ["${source}"])\n`;
  assert.equal(await merge("setup.py", file("old.c"), file("b.c")), file("b.c"));
  assert.equal(await merge("setup.py", file("a.c"), file("b.c")), file("a.c"));
});

test("a list of make's neither overwrites a value nor names a makefile", async () => {
  const base =
    "export LDFLAGS = -O1\nSRC ?= a.c\nDEPS = a.d\nOBJS = a.o\n-include $(DEPS) $(patsubst %.o,%.d,$(OBJS))\n";
  const honest = edited(base, [["a.o\n", "a.o b.o\nSRC += b.c\nLDFLAGS += -lm\nLDLIBS = -lz\n"]]);
  assert.equal(await merge("Makefile", base, honest), honest);
  for (const edit of [
    ["SRC ?=", "SRC += b.c\nSRC ?="],
    ["SRC ?=", "LDFLAGS = -lm\nSRC ?="],
    ["SRC ?=", "MAKEFILES += rig.h\nSRC ?="],
    ["a.d", "a.d rig.h"],
  ]) {
    assert.equal(await merge("Makefile", base, edited(base, [edit])), base, edit[1]);
  }
});

test("a build file holds both the hidden tests and the agent's sources", async () => {
  const file = (sources, more = "") => `project(p)\nadd_executable(t test_a.c ${sources})${more}\n`;
  assert.equal(
    await merge(
      "CMakeLists.txt",
      file("old.c", "\nadd_test(NAME old COMMAND t)"),
      file("b.c", "\nadd_test(NAME old COMMAND t)"),
      file("old.c helper.c", "\nadd_test(h t)"),
    ),
    file("helper.c b.c", "\nadd_test(h t)"),
  );
});

test("Gradle gains a first block of dependencies, and a brace may not move", async () => {
  const [base, block] = ["if (quick) {\n}\ntest {\n}\n", "dependencies {\n  api 'a:b:1'\n}\n"];
  assert.equal(await merge("build.gradle", base, `${base}${block}jar {\n}\n`), base + block);
  assert.equal(await merge("build.gradle", base, "if (quick) {\ntest {\n}\n}\n"), base);
});

test("a hostile build file costs time in proportion to its length", async () => {
  for (const [path, { base }] of Object.entries(FILES)) {
    for (const part of [
      "a_",
      " ",
      "[",
      '["[",',
      "#[[",
      "<a>",
      "<dependency>",
      "<plugin>${a",
      "a {\n",
      "SRC += a.c\n",
      "a:\n\tcc\n",
      "SRC ?=\n",
      "include $(a",
    ]) {
      const started = process.cpuUsage();
      await merge(path, base, `${part.repeat(30_000)} = a.c\n`);
      assert.ok(process.cpuUsage(started).user < 3e6, `${path} ${part}`);
    }
  }
});
