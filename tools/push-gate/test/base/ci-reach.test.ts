import assert from "node:assert/strict";
import test from "node:test";
import { findCiReach } from "../../src/base/ci-reach.ts";
import { resolverOf } from "../../src/rules/links.ts";
import { findProtected } from "../../src/rules/protected.ts";

const WORKFLOW = ".github/workflows/ci.yml";
const workflow = (...steps) => ({ [WORKFLOW]: JSON.stringify({ on: "push", jobs: { test: { steps } } }) });
const running = (run) => workflow({ run });

/** Tells whether a change to a path is refused, given the base's files. */
async function guardOf(files, links = {}) {
  const resolve = resolverOf(new Map(Object.entries(links)));
  const read = async (path) => files[resolve(path)] ?? "";
  const reach = await findCiReach({ paths: Object.keys(files), resolve, read });
  return (path, text = "changed") => {
    const content = { path, before: Buffer.from(files[path] ?? ""), after: Buffer.from(text) };
    return findProtected([content], { ...reach, allow: [] }).length > 0;
  };
}

const RUN = [
  ["./scripts/ci.sh --fast", "scripts/ci.sh"],
  ["bash -euo pipefail scripts/ci.sh", "scripts/ci.sh"],
  ["sudo env A=1 sh 'scripts/ci.sh' > out/log", "scripts/ci.sh"],
  ["echo hi && source tools/env", "tools/env"],
  ["if [ -f x ]; then\n  ./gradlew \\\n check\nfi", "gradlew"],
  ['V="$(python3 -u tools/version.py)"', "tools/version.py"],
  ["${PREFIX}python tools/release.py", "tools/release.py"],
  ["uv run tools/release.py", "tools/release.py"],
  ["python -m tools.release", "tools/release.py"],
  ["npx tsx scripts/build.ts", "scripts/build.ts"],
  ["pnpm exec tsx scripts/build.ts", "scripts/build.ts"],
  ['bash -c "cd web && node build.mjs"', "web/build.mjs"],
  ["${{ github.workspace }}/scripts/ci.sh", "scripts/ci.sh"],
  ['"$GITHUB_WORKSPACE/scripts/ci.sh"', "scripts/ci.sh"],
  ["scripts/${{ matrix.os }}.sh", "scripts/linux.sh"],
  [".\\scripts\\ci.ps1", "scripts/ci.ps1"],
  ["test/run.sh", "test/run.sh"],
  ["make -j 4 check", "Makefile"],
  ["make check", "GNUmakefile"],
  ["make -C docs html", "docs/Makefile"],
  ["docker run --rm image sh ci/inside.sh", "ci/inside.sh"],
  ["nox -s lint", "noxfile.py"],
  ["node scripts/release", "scripts/release.js"],
  ["node --require ./hook.js build.js", "build.js"],
  ["bash -o errexit ci.sh", "ci.sh"],
  ["bash --noprofile -euo pipefail -c './ci.sh'", "ci.sh"],
  ["/bin/sh -cx 'node build.js'", "build.js"],
  ["docker run --rm image bash -ec './inside.sh && node build.js'", "inside.sh"],
  ["ssh host sudo sh -c \"bash -c 'cd web; make'\"", "web/Makefile"],
  ["./ci.sh -c release", "ci.sh"],
  ["pwsh -NoLogo -ExecutionPolicy Bypass -command ./ci.ps1", "ci.ps1"],
  ['echo "#1"; echo `./version.sh`', "version.sh"],
  ["python < tools/gen.py", "tools/gen.py"],
];

const TESTED = [
  ["node --test test/range.test.js src/range.js", "src/range.js"],
  ["node test/run.js", "test/run.js"],
  ["python -m pytest tests/test_app.py src/app.py", "src/app.py"],
  ["python tests/test_app.py", "tests/test_app.py"],
  ["npx eslint src/range.js", "src/range.js"],
  ["yarn eslint src/range.js", "src/range.js"],
  ["shellcheck bin/tool.sh", "bin/tool.sh"],
  ['case "$f" in\n src/*) echo yes;;\nesac', "src/app.py"],
  ["go test ./...", "main.go"],
  ["go build cmd/main.go", "cmd/main.go"],
  ["# ./old.sh\ncat src/range.js", "old.sh"],
  ['"$TOOL" $ARGS; $A/$B; $PYTHON -m mypy src/app.py', "src/app.py"],
  ['for f in a b; do python "$f.py"; done', "app.py"],
  ["python tools/lint.py src/app.py", "src/app.py"],
  ["bash -euo pipefail -c 'cat src/app.py'", "src/app.py"],
  ["tar -C . -czf src/app.tgz lib", "src/app.tgz"],
  ["node $SCRIPT", "src/index.js"],
];

test("a file that a workflow runs is protected", async () => {
  for (const [command, path] of RUN) assert.ok((await guardOf(running(command)))(path), command);
});

test("a file that a workflow only tests or reads stays pushable", async () => {
  for (const [command, path] of TESTED) assert.ok(!(await guardOf(running(command)))(path), command);
});

test("working directories count, from a step or from the defaults", async () => {
  const steps = [{ run: "./a.sh" }, { run: "./b.sh", "working-directory": "api" }];
  const jobs = { test: { defaults: { run: { "working-directory": "web" } }, steps } };
  const refuses = await guardOf({ [WORKFLOW]: JSON.stringify({ jobs }) });
  assert.deepEqual(
    ["web/a.sh", "api/b.sh", "a.sh"].map((path) => refuses(path)),
    [true, true, false],
  );
});

test("scripts are followed through make, package.json, other scripts and links", async () => {
  const files = {
    ...running("make ci"),
    Makefile: "TOOLS := tools\nci: lint\n\t@npm run build\nlint:\n\t$(TOOLS)/lint\nserve:\n\tnode src/server.js\n",
    "package.json": JSON.stringify({
      scripts: { prebuild: "node gen.js", build: "sh build.sh", start: "node src/app.js" },
    }),
    "tools/lint": '#!/bin/sh\n. "$(dirname "$0")/common.sh"\ntools/lint\n',
    "real/build.sh": "python3 real/pack.py",
  };
  const refuses = await guardOf(files, { "build.sh": "real/build.sh" });
  for (const path of ["tools/lint", "tools/common.sh", "gen.js", "real/build.sh", "real/pack.py"])
    assert.ok(refuses(path), path);
  for (const path of ["src/server.js", "src/app.js"]) assert.ok(!refuses(path), path);
});

test("a script that calls itself from ever deeper folders is followed to an end", async () => {
  const refuses = await guardOf({ ...running("./a.sh"), "a.sh": 'cd x; "$ROOT/a.sh"; ./b.sh' });
  assert.ok(refuses("x/b.sh"));
});

test("an included makefile is followed, wherever a variable puts it", async () => {
  const refuses = await guardOf({
    ...running("make ci"),
    Makefile: "include $(DIR)/ci.mk $(wildcard more/*.mk)",
    "mk/ci.mk": "ci:\n\t./a.sh",
  });
  assert.deepEqual(
    ["mk/ci.mk", "a.sh", "more/new.mk", "b.sh", "more/new.c"].map((path) => refuses(path)),
    [true, true, true, false, false],
  );
});

test("in package.json only the scripts that CI runs are protected", async () => {
  const scripts = { test: "node --test", start: "node ." };
  const refuses = await guardOf({
    ...running("npm ci && npm test -- $FILES"),
    "package.json": JSON.stringify({ scripts }),
  });
  const refusesScripts = (more) =>
    refuses("package.json", JSON.stringify({ version: "2", scripts: { ...scripts, ...more } }));
  for (const name of ["test", "pretest", "postinstall"]) assert.ok(refusesScripts({ [name]: "true" }), name);
  assert.ok(!refusesScripts({ start: "true", docs: "true" }));
});

test("a local action is protected whole, with what it runs", async () => {
  const refuses = await guardOf({
    ...workflow({ uses: "./actions/set-up/" }, { uses: "./" }),
    "actions/set-up/action.yml": "runs:\n  using: composite\n  steps:\n    - run: scripts/inner.sh\n",
    "action.yml": "runs:\n  using: node20\n  main: dist/index.js\n",
  });
  for (const path of ["actions/set-up/lib/new.js", "scripts/inner.sh", "action.yml", "dist/index.js"])
    assert.ok(refuses(path), path);
  assert.ok(!refuses("src/index.js"));
});

test("GitLab's config is followed through includes and anchors, and a broken workflow stops nothing", async () => {
  const refuses = await guardOf({
    [WORKFLOW]: "jobs: [",
    ".gitlab-ci.yml": "include:\n  - local: /ci/more.yml\n",
    "ci/more.yml": ".steps: &steps\n  - ./deploy.sh\njob:\n  script: *steps\n",
  });
  assert.deepEqual(
    ["ci/more.yml", "deploy.sh", "a.sh"].map((path) => refuses(path)),
    [true, true, false],
  );
});
