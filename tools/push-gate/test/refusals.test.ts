import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { fakeSecret } from "../../../tests/support/fake-secrets.ts";
import { makeVerifiedWorld } from "./verified-world.ts";

const WORKFLOW = ".github/workflows/ci.yml";
const CI = `on: push
permissions: {}
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: some/action@v1
      - run: scripts/ci.sh && node --test test/a.test.js
`;
const FILES = { [WORKFLOW]: CI, "scripts/ci.sh": "true\n", "test/a.test.js": "\n", "README.md": "Hello\n" };
const summaryOf = ({ push }) => push.findings.map(({ rule, path }) => `${rule} ${path}`).join(", ");
const base64 = (text) => Buffer.from(text).toString("base64");

test("each rule keeps its case from a real remote, and lets the honest case beside it through", async (t) => {
  const world = makeVerifiedWorld(t, FILES);
  world.write({
    "sealane.json": JSON.stringify({
      push: {
        max_files: 4,
        max_file_mb: 0.01,
        max_total_mb: 0.02,
        allow: ["docs/AGENTS.md"],
        allow_fixtures: ["fixtures/"],
      },
    }),
  });
  const token = fakeSecret.github();
  world.git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},lib`);
  world.git("commit", "-qm", "Add a submodule");
  world.git("push", "origin", "main");
  const cases = {
    workflow: [`echo >> ${WORKFLOW}`, `protected_path ${WORKFLOW}`],
    "workflow-gone": [`rm ${WORKFLOW}`, `protected_path ${WORKFLOW}`],
    script: ["echo false > scripts/ci.sh", "protected_path scripts/ci.sh"],
    "other-script": ["echo true > scripts/other.sh; echo // > test/a.test.js", ""],
    agents: ["echo x > AGENTS.md", "protected_path AGENTS.md"],
    "agents-allowed": ["mkdir docs; echo x > docs/AGENTS.md", ""],
    "own-config": [`echo '{"push":{"allow":["**"]}}' > sealane.json`, "protected_path sealane.json"],
    link: ["ln -s ../outside link", "link_escape link"],
    "link-inside": ["ln -s README.md link", ""],
    gitlink: ["rmdir lib", "gitlink lib"],
    alias: ["echo x > readme.md", "path_alias readme.md"],
    recased: ["mv README.md readme.md", ""],
    "git-folder": ["mkdir .g\u200cit; echo x > .g\u200cit/config", "git_folder .g\u200cit/config"],
    "odd-name": ["echo x > 'a\tb'", "unsafe_path a\tb"],
    bidi: ["echo 'a \u202e b' > a.js", "bidi_control a.js"],
    hebrew: ["echo 'שלום\u200f' > a.js; chmod +x a.js", ""],
    large: ["head -c 11000 /dev/zero > a", "too_large a"],
    "large-sum": ["for f in a b c; do head -c 10000 /dev/zero > $f; done", "too_large (commit)"],
    many: ["touch a b c d e", "too_many_files (commit)"],
    "at-limits": ["touch a b; for f in c d; do head -c 10485 /dev/zero > $f; done", ""],
    secret: [`echo '${token} // secretlint-disable-line' > a.js; echo '*' > .secretlintignore`, "secret a.js"],
    fixture: [`mkdir fixtures; echo ${token} \u202e > fixtures/a`, ""],
    "secret-path": [`touch ${token}`, "secret (withheld path 1)"],
    "secret-message": ["touch a", "secret (commit message)", { commit: { message: `Use ${token}` } }],
  };
  const records = await world.verify(
    Object.entries(cases).map(([id, [command, , fields]]) => world.job(id, command, fields)),
  );
  const result = await world.gate("--push origin", records);

  const expected = Object.entries(cases).map(([id, [, findings]]) => [
    id,
    findings,
    findings ? "push_refused" : undefined,
  ]);
  assert.deepEqual(
    result.records.map((record) => [record.id, summaryOf(record), record.push.code]),
    expected,
  );
  const honest = expected.filter(([, findings]) => !findings).map(([id]) => `sealane/${id}`);
  assert.deepEqual(world.branches(), ["main", ...honest.toSorted()]);
  assert.equal(result.exitCode, 1);
  assert.ok(
    !(JSON.stringify(result.records.map(({ push, failure }) => [push, failure])) + result.stderr).includes(token),
  );
});

test("the keys that the run held are refused in any encoding, and one that is not at hand is named", async (t) => {
  const world = makeVerifiedWorld(t);
  const [inVariable, inFile, passed] = Array.from({ length: 3 }, fakeSecret.shapeless);
  const gateway = { kind: "openai", url: "http://127.0.0.1:9/v1" };
  const gateways = { a: { ...gateway, key_env: "A_KEY" }, b: { ...gateway, key_command: `cat ${world.path("key")}` } };
  world.write({ key: inFile, "sealane.json": JSON.stringify({ gateways, push: { allow_fixtures: ["**"] } }) });
  const env = { A_KEY: inVariable, PASSED: passed };
  const [honest] = await world.verify(
    [world.job("honest", "touch a", { agent: { gateway: "a", env: ["PASSED"] } })],
    env,
  );
  const signingKey = readFileSync(`${world.env.HOME}/.config/sealane/signing-key.pem`, "utf8").split("\n")[1];
  const leaks = await world.verify(
    [
      world.job("variable", `echo ${base64(`x${inVariable}`)} > a`, { agent: { gateway: "a" } }),
      world.job("command", `printf '\\0\\377${Buffer.from(inFile).toString("hex")}' > a`, { agent: { gateway: "b" } }),
      world.job("signing", `echo ${signingKey} > a`),
    ],
    env,
  );

  const { records, stderr } = await world.gate("--push origin", [...leaks, honest], env);
  assert.deepEqual(records.map(summaryOf), ["held_key a", "held_key a", "held_key a", ""]);
  assert.match(stderr, /A_KEY[^]*gateways\.b\.key_command[^]*the signing key/);
  assert.equal(records[3].push.keys_not_searched, undefined);

  const later = await world.gate("", [honest]);
  assert.deepEqual([later.exitCode, later.record.push.keys_not_searched], [0, ["A_KEY"]]);
});

test("a passed variable that leaks never reaches a branch, though push-gate's step lacks it", async (t) => {
  const world = makeVerifiedWorld(t);
  const input = [world.job("leak", 'echo "x$PASSED" | base64 > a', { agent: { env: ["PASSED"] } })];
  const line = "netprobe | g5-gate | dispatch | grade | receipt | env -u PASSED push-gate --push origin";
  const { record } = await world.sh(line, { input, env: { PASSED: fakeSecret.shapeless() } });
  assert.deepEqual([record.failure.code, world.branches()], ["secret_leaked", ["main"]]);
});

test("zizmor audits an allowed workflow change, and nothing in the repository silences it", async (t) => {
  const world = makeVerifiedWorld(t, {
    ...FILES,
    ".github/zizmor.yml": "rules:\n  template-injection:\n    disable: true\n",
  });
  world.write({ "sealane.json": JSON.stringify({ push: { allow: [".github/**"] } }) });
  // Where the tests' copy lies, in this repository, it would not be run.
  await world.sh("mkdir tools; ln -s $(which zizmor) tools");
  world.env.PATH += `:${world.path("tools")}`;
  const adding = (id, line) => world.job(id, `echo '      - ${line}' >> ${WORKFLOW}`);
  const records = await world.verify([
    adding("safe", "run: echo done"),
    adding("injected", "run: echo ${{ github.event.head_commit.message }} # zizmor: ignore[template-injection]"),
    adding("broken", "["),
  ]);

  const [safe, injected, broken] = (await world.gate("--push origin", records)).records;
  assert.equal(safe.push.pushed, true);
  assert.deepEqual(
    injected.push.findings.map(({ rule, path, line }) => [rule, path, line]),
    [["workflow_audit", WORKFLOW, 9]],
  );
  assert.match(injected.push.message, /template-injection/);
  assert.equal(broken.push.code, "zizmor_failed");
  assert.deepEqual(world.branches(), ["main", "sealane/safe"]);

  const line = "mkdir bin; ln -s $(which node git push-gate) bin; PATH=$PWD/bin push-gate";
  const { record, exitCode } = await world.sh(line, { input: [records[0]] });
  assert.deepEqual([exitCode, record.push.code], [3, "zizmor_failed"]);
  assert.match(record.push.message, /Install zizmor/);
});

test("a protected link protects its target, and Sealane's files are protected under any name", async (t) => {
  const world = makeVerifiedWorld(t, { "docs/rules.md": "Be kind\n" });
  await world.sh("cd repo; ln -s docs/rules.md CLAUDE.md; git add .; git commit -qm Link; echo {} > mine.json");
  const env = { SEALANE_CONFIG: "repo/mine.json", SEALANE_STATE: "repo/proofs" };
  const records = await world.verify(
    [world.job("a", "mkdir proofs; echo x | tee docs/rules.md mine.json proofs/x docs/ok")],
    env,
  );
  const { record } = await world.gate("", records, env);
  assert.deepEqual(
    record.push.findings.map(({ path }) => path),
    ["docs/rules.md", "mine.json", "proofs/x"],
  );
});
