import assert from "node:assert/strict";
import test from "node:test";
import { buildMergeFor } from "../../src/files/mixed/build/choose.ts";
import { projectOf } from "../../src/files/mixed/build/project.ts";

const reach = { programs: new Set(["make"]), files: new Set(["setup.py"]) };
const changesOf = (paths, side) => paths.map((path) => ({ path, [side]: { path } }));

/** `files` are the base's other files. The patch deletes old.c unless `deleted` says otherwise. */
async function merge(
  path,
  base,
  agent,
  { judge = base, files = {}, added = [], deleted = ["old.c"], hidden = [] } = {},
) {
  const texts = { ...Object.fromEntries(deleted.map((each) => [each, ""])), ...files, [path]: base };
  const project = projectOf({
    trees: { read: async ([oid]) => [Buffer.from(texts[oid])] },
    changes: [...changesOf(added, "after"), ...changesOf(deleted, "before")],
    hidden: changesOf(hidden, "after"),
    verify: { protected: ["check"] },
    surveyBase: async (_, learn) => learn(Object.keys(texts).map((each) => ({ path: each, oid: each }))),
  });
  return (await buildMergeFor(path, reach, project))({ base, judge, agent });
}

/** Each of `taken` is taken as it is written, and nothing of `refused` is. */
async function assertEdits(path, base, { taken = [], refused = [], ...project }) {
  for (const edit of taken) {
    const agent = edited(base, [edit]);
    assert.equal(await merge(path, base, agent, project), agent, edit[1]);
  }
  for (const edit of refused) assert.equal(await merge(path, base, edited(base, [edit]), project), base, edit[1]);
}

const after = (text, ...additions) => additions.map((each) => [text, text + each]);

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
    base: "project(p VERSION 1.0)\nadd_library(x a.c)\nadd_executable(t test_a.c)\nadd_test(t t)\nadd_test(s sh run.sh)\nadd_test(e expect)\n",
    harmless: [
      ["1.0)", "1.1)\nfind_package(ZLIB REQUIRED)"],
      [
        "x a.c)",
        "x a.c # Old.\n  b.c)\ntarget_link_libraries(x ZLIB::ZLIB -lm ${P}-core)\nadd_executable(my-tool c.c)\ninclude_directories(inc)",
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
      ["  api 'a:b:1'\n", "  api 'a:b:2'\n  implementation(\"c:d:1\")\n"],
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
  const honest = edited(base, [["a.o\n", "a.o b.o\nSRC += b.c\nLDFLAGS += -lm\nLDLIBS += -lz\n"]]);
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
      { judge: file("old.c helper.c", "\nadd_test(h t)") },
    ),
    file("helper.c b.c", "\nadd_test(h t)"),
  );
});

test("Gradle gains a first block of dependencies, and a brace may not move", async () => {
  const [base, block] = ["if (quick) {\n}\ntest {\n}\n", "dependencies {\n  api 'a:b:1'\n}\n"];
  assert.equal(await merge("build.gradle", base, `${base}${block}jar {\n}\n`), base + block);
  assert.equal(await merge("build.gradle", base, "if (quick) {\ntest {\n}\n}\n"), base);
});

test("no source comes that may be one of the judge's, or that may expand to some", async () => {
  const files = { "tests/cases.c": "", "check/more.c": "" };
  const project = { files, hidden: ["tests/secret.c"] };
  const base = "SKIP_SRCS = $(T)/slow.c\nALL = $(filter-out $(SKIP_SRCS),$(CASES))\nt:\n\tcc -c a.c\n\trm a.o\n";
  const words = ["$(T)/cases.c", "cases.c", "out/cases.o", "more.c", "secret.c", "$(T)/ca$(E)ses.c", "$(CASES)/b.c"];
  await assertEdits("Makefile", base, {
    ...project,
    taken: [...after("slow.c", " $(T)/b.c", " $(SRCDIR)/b.c", "\nSKIP_SRCS += b.c"), ...after("-c a.c", " src/b.c")],
    refused: [
      ...words.flatMap((word) => after("slow.c", ` ${word}`, `\nSKIP_SRCS += ${word}`)),
      ...after("-c a.c", " src/cases.c"),
      ...after("rm a.o", " $(T)/cases.c"),
    ],
  });
  await assertEdits("CMakeLists.txt", "set(SKIP_FILES ${T}/slow.c)\nlist(REMOVE_ITEM all ${SKIP_FILES})\n", {
    ...project,
    taken: after("slow.c", " ${T}/b.c", ")\nlist(APPEND SKIP_FILES b.c"),
    refused: after("slow.c", " ${T}/cases.c", " ${all}/b.c", ")\nlist(APPEND SKIP_FILES cases.c"),
  });
  await assertEdits("setup.py", 'skip = ["a.c"]\n', {
    files,
    taken: after('"a.c"', ', "b.c"'),
    refused: after('"a.c"', ', "cases.c"'),
  });
});

test("a source may share a test's name, and move, only where words are plain paths", async () => {
  const files = { "tests/calc.c": "", "tests/parse.c": "" };
  const project = { files, deleted: ["calc.c"], added: ["src/calc.c", "parse.c"] };
  const edits = [["calc.c", "src/calc.c"], ...after("calc.c", " parse.c")];
  const misses = after("calc.c", " check/b.c", " parse.o");
  const link = "t:\n\tcc -o t $(SRCS)\n";
  for (const [path, base] of [
    ["Makefile", "t:\n\tcc -o t calc.c\n"],
    ["Makefile", "t: calc.c\n\tcc -o t $^\n"],
    ["Makefile", `SRCS = calc.c\n${link}`],
    ["CMakeLists.txt", "\nadd_library(x calc.c)"],
    ["CMakeLists.txt", "\nset(SRCS calc.c)\nadd_library(x ${SRCS})"],
  ]) {
    await assertEdits(path, base, { ...project, taken: edits, refused: misses });
    for (const other of ["parse.c", "lib/calc.c"])
      assert.match(await merge(path, base, edited(base, [["calc.c", other]]), project), / calc\.c/);
    assert.match(await merge(path, base, edited(base, [edits[0]]), { ...project, deleted: [] }), / calc\.c/);
  }
  for (const [path, base, more] of [
    ["Makefile", "t: calc.c\n\tcc -c -o t $^\n"],
    ["Makefile", "CFLAGS = -c\nt:\n\tcc $(CFLAGS) calc.c\n"],
    ["Makefile", "t:\n\tcc -o t $(wildcard $(addprefix tests/, calc.c ))\n"],
    ["Makefile", `SRCS = calc.c\n${link}`, { "a.mk": "ALL = $(wildcard $(SRCS:%=tests/%))\n" }],
    ["Makefile", "SRCS = calc.c\n"],
    ["rules.mk", "t:\n\tcc -o t calc.c\n"],
    ["CMakeLists.txt", "set(SRCS calc.c)\nadd_library(x ${SRCS})\nforeach(each ${SRCS})"],
  ]) {
    await assertEdits(path, base, { ...project, files: { ...files, ...more }, refused: edits });
  }
  assert.equal(
    await merge("Makefile", "t:\n\tcc -o t calc.c a.c\n", "t:\n\tcc -w -o t src/calc.c a.c\n", project),
    "t:\n\tcc -o t src/calc.c a.c\n",
  );
});

test("a new rule is not taken, since even one for an object can replace a test's", async () => {
  const base = "t: unit.t.o\n\tcc -o t $^\n%.t.o: tests/%.c\n\tcc -c $< -o $@\n";
  const refused = after("-o $@\n", "unit.t.o: unit.t.c\n\tcc -c $< -o $@\n");
  await assertEdits("Makefile", base, { added: ["unit.t.c"], refused });
});

test("a new list of libraries adds to any other, and a line that links gains no variable", async () => {
  const base = "X = 1\nt:\n\tcc -o t a.c $(LIBS)\n";
  const honest = (operator) => edited(base, after("X = 1\n", `LIBS ${operator} -lm\n`));
  assert.equal(await merge("Makefile", base, honest(":=")), honest("+="));
  await assertEdits("Makefile", base, {
    refused: [
      ...after("X = 1\n", "LIBS = -DNDEBUG\n", "SHELL = -lm\n"),
      ...after("(LIBS)", " $(LDLIBS)"),
      [" $(LIBS)", ""],
    ],
  });
});

test("a new source may have the name of a header of the tests, but not of a hidden source", async () => {
  await assertEdits("Makefile", "SRCS = a.c\nOBJS = $(SRCS:.c=.o)\n", {
    files: { "tests/more.h": "" },
    hidden: ["tests/times.c"],
    taken: after("a.c", " src/more.c"),
    refused: after("a.c", " src/times.c"),
  });
});

const CMAKE = "project(p)\nadd_library(x a.c)\nadd_executable(t test_a.c)";

test("a new CMake target takes no name that the base uses", async () => {
  const uses = `add_custom_target(check COMMAND true COMMAND ctest)\nadd_custom_target(more ALL "prove")
set(RUN "bats;-t")\nadd_test(s ./run.sh)\ntarget_link_libraries(t cmocka)`;
  const target = (name, kind = "executable") => `\nadd_${kind}(${name} b.c)`;
  await assertEdits("CMakeLists.txt", CMAKE, {
    files: { "tests/CMakeLists.txt": uses },
    taken: after(CMAKE, target("p"), target("own", "library"), target("${PROJECT_NAME}_core", "library")),
    refused: after(
      CMAKE,
      ...["ctest", "prove", "bats", "run.sh"].map((name) => target(name)),
      ...["cmocka", "cmo${E}cka"].map((name) => target(name, "library")),
    ),
  });
});

test("a new install copies only headers, and only into the prefix", async () => {
  const installs = (...all) => after(CMAKE, ...all.map((args) => `\ninstall(${args})`));
  await assertEdits("CMakeLists.txt", CMAKE, {
    taken: installs("FILES b.h DESTINATION include/x", "FILES b.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}"),
    refused: installs(
      "FILES t DESTINATION bin",
      "FILES b.h DESTINATION bin RENAME t",
      "FILES b.h DESTINATION ${CMAKE_BINARY_DIR}",
      "FILES b.h DESTINATION a/../..",
      "FILES b.h DESTINATION /tmp",
      "DIRECTORY own/ DESTINATION bin",
      "TARGETS x",
    ),
  });
});

test("a target that is built from a new test waits, with all that is said about it", async () => {
  const honest = `${edited(CMAKE, after("x a.c", " b.c"))}\ntarget_link_libraries(t m)`;
  const about =
    "\ntarget_link_libraries(own x)\ntarget_include_directories(own PRIVATE inc)\ntarget_link_libraries(t own)";
  for (const own of [
    "add_executable(own tests/b.c)",
    "add_library(own b.c test_b.cpp)",
    "add_executable(own)\ntarget_sources(own PRIVATE tests/b.c)",
    "set(OWN tests/b.c)\nadd_executable(own ${OWN})",
  ]) {
    assert.equal(await merge("CMakeLists.txt", CMAKE, `${honest}\n${own}${about}`), honest, own);
  }
  await assertEdits("CMakeLists.txt", CMAKE, {
    taken: after(CMAKE, `\nadd_library(own b.c)${about}`),
    refused: after(CMAKE, "\nadd_executable(own tests/b.c)"),
  });
});

test("a new CMake variable is never set, and its value is taken where it could have been written", async () => {
  const link = (name) => `\ntarget_link_libraries(x ${name})`;
  const withList = (lines) => edited(CMAKE, [["add_library(x a.c)", `${lines}\nadd_library(x \${OWN})`]]);
  for (const [agent, merged] of [
    [withList("set(OWN a.c)\nlist(APPEND OWN b.c)"), edited(CMAKE, after("x a.c", " b.c"))],
    [withList("set(OWN a.c test_b.c)"), CMAKE],
    [withList("set(OWN)"), CMAKE],
    [`${CMAKE}\nfind_library(MATH NAMES m)${link("${MATH}")}`, CMAKE + link("m")],
    [`${CMAKE}\nset(MATH -Wl,--wrap,main)${link("${MATH}")}`, CMAKE],
    [`${CMAKE}\nfind_library(CMAKE_CROSSCOMPILING_EMULATOR true)\nset(CMAKE_BUILD_TYPE Release)`, CMAKE],
  ]) {
    assert.equal(await merge("CMakeLists.txt", CMAKE, agent), merged, agent);
  }
});

test("a link that is meant for another system is not taken", async () => {
  const [other, own] = ["\ntarget_link_libraries(x ws2_32)", "\ntarget_link_libraries(x m)"];
  for (const lines of [
    `if(WIN32)${other}\nelse()${own}\nendif()`,
    `if(UNIX)${own}\nelseif(A)${other}\nelse()${other}\nendif()`,
    `if(APPLE)\nif(A)${other}\nelse()${other}\nendif()${other}\nendif()${own}`,
  ]) {
    assert.equal(await merge("CMakeLists.txt", CMAKE, `${CMAKE}\n${lines}`), CMAKE + own, lines);
  }
});

const versioned = (name, version, more = "") => dependency(name, `<version>${version}</version>${more}`);
const excluding = (name) => `<exclusions><exclusion><artifactId>${name}</artifactId></exclusion></exclusions>`;
const pom = (dependencies, more = "") => `<project>${more}<dependencies>${dependencies}</dependencies></project>`;
const TEST_SCOPE = "<scope>test</scope>";

test("a pom's test frameworks stay as they are", async () => {
  const base = pom(
    versioned("junit", "4", TEST_SCOPE) + versioned("testng", "${ng.version}") + versioned("own-testkit", "7"),
    `<parent><artifactId>boot</artifactId><version>2</version></parent>
<properties><ng.version>6</ng.version><child.version>1</child.version><lib.version>1</lib.version></properties>
<build><plugin><dependencies>${versioned("provider", "3")}</dependencies></plugin></build>`,
  );
  const child = pom(versioned("spock", "${child.version}"), "<artifactId>own-testkit</artifactId>");
  const parentBump = ["<version>2", "<version>3"];
  await assertEdits("pom.xml", base, {
    files: { "kit/pom.xml": child },
    taken: [
      ...after("</build><dependencies>", dependency("latest", TEST_SCOPE), dependency("a", excluding("b"))),
      ["<version>7", "<version>8"],
      ["<lib.version>1", "<lib.version>2"],
    ],
    refused: [
      ...after(
        "</build><dependencies>",
        ...["junit-jupiter-engine", "surefire-api", "spring-boot-starter-test", "${lib.version}"].map((name) =>
          dependency(name),
        ),
        ...["*", "junit-vintage-engine"].map((name) => dependency("a", excluding(name))),
        dependency("bom", "<scope>import</scope>"),
      ),
      ...["<version>4", "<version>3", "<ng.version>6", "<child.version>1"].flatMap((start) => after(start, ".1")),
      ...after("<properties>", "<junit.version>3</junit.version>", "<version.surefire>2</version.surefire>"),
      [TEST_SCOPE, ""],
      parentBump,
    ],
  });
  await assertEdits("a/pom.xml", base, {
    files: { "pom.xml": pom("", "<artifactId>boot</artifactId>") },
    taken: [parentBump],
  });
});

test("a pom's other dependencies may have comments, a wider scope, and versions of any spelling", async () => {
  const base = pom(
    versioned("lang", "${version.lang}", TEST_SCOPE),
    "<properties><version.lang>1</version.lang><skip-version>false</skip-version><skipTests>${skip-version}</skipTests></properties>",
  );
  await assertEdits("pom.xml", base, {
    taken: [
      ...after("<properties>", ...["version.a", "a-version", "aVersion"].map((name) => `<${name}>1</${name}>`)),
      ...after("<dependencies>", dependency("a", "<!-- <scope>x</scope> - why -->")),
      ...after("<version.lang>1", ".1"),
      [TEST_SCOPE, ""],
      [TEST_SCOPE, "<scope>compile</scope>"],
    ],
    refused: [
      ...after("<dependencies>", dependency("ju<!-- -->nit"), dependency("junit", "<!-- -->")),
      ...after(TEST_SCOPE, excluding("b")),
      [">false<", ">true<"],
      [TEST_SCOPE, "<scope>runtime</scope>"],
    ],
  });
});

test("Gradle's test frameworks stay as they are", async () => {
  const base = "dependencies {\n  testImplementation 'junit:junit:4'\n}\n";
  const lines = (...all) => after("{\n", ...all.map((line) => `  ${line}\n`));
  await assertEdits("build.gradle", base, {
    taken: lines('testImplementation "g:a:$aVersion"', "api project(':core')"),
    refused: [
      ...lines("api 'org.testng:testng:7'", "api(libs.junit)", 'api "${aVersion}:a:1"', "api(platform('g:bom:1'))"),
      [":4", ":3"],
    ],
  });
  const names = ["libVersion", "junitVersion", "runVersion", "bomVersion"];
  const [free, ...pinned] = names.flatMap((name) => after(`${name}=1`, ".1"));
  await assertEdits("gradle.properties", names.map((name) => `${name}=1\n`).join(""), {
    files: { "build.gradle": 'testApi "g:a:$libVersion"\napi "g:testng:$runVersion"\napi platform("g:b:$bomVersion")' },
    taken: [free],
    refused: pinned,
  });
});

const setup = (...args) => `setup(\n${args.map((each) => `    ${each},\n`).join("")})\n`;
const PACKAGES = {
  files: { "calc/__init__.py": "", "calc/io/kept.py": "" },
  deleted: ["calc/old/__init__.py", "calc/io/__init__.py", "calc/tests/__init__.py", "gone.py"],
  added: ["calc/new/__init__.py"],
};

test("a package leaves a setup.py only with its files", async () => {
  const base = setup('packages=["calc", "calc.old", "calc.io", "calc.tests", "mapped"]', 'py_modules=["gone", "calc"]');
  await assertEdits("setup.py", base, {
    ...PACKAGES,
    taken: [
      ["calc.old", "calc.new"],
      ['"gone", ', ""],
    ],
    refused: [
      ...["calc", "calc.io", "calc.tests", "mapped"].map((name) => [`"${name}"`, '"other"']),
      ...after('"calc.tests"', ' ".own"'),
    ],
  });
});

test("a search for packages counts as the base's list with those that are new", async () => {
  const base = setup('packages=["calc", "calc.old", "calc.tests"]');
  const merged = setup('packages=["calc","calc.tests","calc.new"]');
  assert.equal(await merge("setup.py", base, setup('packages=find_packages(exclude=["*.tests"])'), PACKAGES), merged);
  const inSrc = { ...PACKAGES, added: ["src/calc/new/__init__.py", "docs/__init__.py"] };
  assert.equal(await merge("setup.py", base, setup('packages=find_packages("src")'), inSrc), merged);
  assert.equal(await merge("setup.py", base, setup("packages=find_packages(exit())"), PACKAGES), base);
});

test("a setup.py may gain data and modules, where that takes none away", async () => {
  const [data, modules] = after(
    "setup(\n",
    '    package_data={\n"": ["*.txt"], "a": ["b/*"]},\n',
    '    py_modules=["b"],\n',
  );
  const base = setup('packages=["a"]');
  await assertEdits("setup.py", base, {
    taken: [data, modules],
    refused: after(
      "setup(\n",
      ...['["../b"]', '["/b"]', "[exit()]"].map((list) => `    package_data={"a": ${list}},\n`),
    ),
  });
  // Each pattern is kept with its package's name, so a long name would cost their product.
  await assertEdits("setup.py", base, {
    refused: after("setup(\n", `    package_data={"${"a".repeat(201)}": ["b"]},\n`),
  });
  await assertEdits("setup.py", base, { files: { "setup.cfg": "[options.package_data]\n" }, refused: [data] });
  await assertEdits("setup.py", setup('name="a"'), { taken: [data], refused: [modules] });
  await assertEdits("setup.py", setup('package_data={"a": ["*.json"]}'), {
    taken: after('"*.json"', ', "*.txt"'),
    refused: [["*.json", "*.txt"], ...after('"*.json"', ', "../b"', '], "a": [')],
  });
});

test("a setup.py may start to include its data, and may not stop", async () => {
  const [base, line] = ["setup(\n)\n", (value) => `    include_package_data=${value},\n`];
  await assertEdits("setup.py", base, { taken: after("(\n", line("True")), refused: after("(\n", line("False")) });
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
      "set(A ${A} ${A} a)",
      "list(APPEND A ${A} a.c)",
      "if(WIN32)",
      "<dependency><!--",
      "<a.version>${a.version}</a.version>",
      '{"a":["b"], ',
      "packages=find_packages(",
      '"a" ',
      "a:\nb.o: b.c\n",
      "$(a)/",
    ]) {
      const started = process.cpuUsage();
      await merge(path, base, `${part.repeat(Math.min(30_000, 360_000 / part.length))} = a.c\n`);
      assert.ok(process.cpuUsage(started).user < 3e6, `${path} ${part}`);
    }
  }
});
