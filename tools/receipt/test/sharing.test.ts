import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import test from "node:test";
import { Ledger } from "../../../packages/store/src/index.ts";
import { codesOf, FAILED_GRADE, makeEvidenceWorld } from "../../../tests/support/evidence.ts";
import { ROOT, toLines } from "../../../tests/support/world.ts";

const SCRIPT = `${ROOT}/examples/verify-ledger.sh`;

/** Exports a machine's evidence into another's folder, as NAME.tar and NAME.pub. */
async function handOver(from, to, name) {
  const { exitCode, stderr } = await from.sh(
    `receipt export -o ${to.path(name)}.tar && receipt key > ${to.path(name)}.pub`,
  );
  assert.equal(exitCode, 0, stderr);
}

async function strangerWithBundle(t) {
  const [author, stranger] = [makeEvidenceWorld(t), makeEvidenceWorld(t)];
  await author.append();
  await author.append(author.graded({}, FAILED_GRADE));
  await handOver(author, stranger, "e");
  await stranger.sh("mkdir x tmp && tar -xf e.tar -C x");
  return [stranger, author];
}

test("a bundle verifies on a machine that has only it and the public key, which stays as it was", async (t) => {
  const [stranger, author] = await strangerWithBundle(t);
  const { record, exitCode } = await stranger.sh("TMPDIR=$PWD/tmp doctor --bundle e.tar --key e.pub");
  assert.deepEqual([exitCode, record.receipts, record.head], [0, 2, (await author.sh("doctor")).record.head]);
  assert.deepEqual(
    [existsSync(stranger.state), readdirSync(stranger.env.HOME), readdirSync(stranger.path("tmp"))],
    [false, [], []],
  );

  assert.equal((await stranger.sh("tar -czf again.tgz -C x . && doctor --bundle again.tgz --key e.pub")).exitCode, 0);
  assert.deepEqual(codesOf(await stranger.sh("doctor --bundle e.tar")), ["key_untrusted"]);
  assert.deepEqual(codesOf(await stranger.sh("receipt key > own.pub; doctor --bundle e.tar --key own.pub")), [
    "key_untrusted",
  ]);
  assert.equal((await author.sh(`receipt export | cmp - ${stranger.path("e.tar")}`)).exitCode, 0);
});

test("an altered or malformed bundle is refused, and nothing is unpacked outside its folder", async (t) => {
  const [stranger] = await strangerWithBundle(t);
  const repack = "tar -cf bad.tar -C y .";
  const object = '"y/objects/$(ls y/objects | head -1)"';
  for (const [code, make] of [
    ["ledger_truncated", `sed -i '$d' y/ledger.ndjson; ${repack}`],
    ["object_corrupt", `echo >> ${object}; ${repack}`],
    ["object_missing", `rm ${object}; ${repack}`],
    ["bundle_invalid", `${repack}; tar -rf bad.tar -C y "objects/$(ls y/objects | head -1)"`],
    ["bundle_invalid", `rm y/anchor.json; ${repack}`],
    ["bundle_invalid", `ln -sf ../anchor.json ${object}; ${repack}`],
    ["bundle_invalid", `${repack}; tar -rf bad.tar -C y ledger.ndjson`],
    ["bundle_invalid", `${repack}; tar -rPf bad.tar --transform 's,.*,../escaped,' e.pub`],
    ["bundle_invalid", `${repack}; tar -rPf bad.tar --transform "s,.*,$PWD/tmp/escaped," e.pub`],
    ["bundle_invalid", `truncate -s 257M ${object}; tar -cf - -C y . | head -c 100000 > bad.tar`],
    ["bundle_invalid", "head -c 1500 e.tar > bad.tar"],
    ["bundle_invalid", "cp e.pub bad.tar"],
    ["bundle_invalid", ": > bad.tar"],
  ]) {
    const result = await stranger.sh(
      `rm -rf y; cp -r x y; ${make}; TMPDIR=$PWD/tmp doctor --bundle bad.tar --key e.pub`,
    );
    assert.deepEqual([result.exitCode, codesOf(result), readdirSync(stranger.path("tmp"))], [1, [code], []], make);
  }
});

test("export refuses damaged evidence, and leaves no file", async (t) => {
  const world = makeEvidenceWorld(t);
  const { blocks } = await world.append();
  const { exitCode } = await world.sh(
    `mkdir out; rm ${world.open().objects.pathOf(blocks.grade.log)}; receipt export -o out/e.tar`,
  );
  assert.deepEqual([exitCode, readdirSync(world.path("out"))], [3, []]);
});

test("the example script verifies a ledger with jq, sha256sum and openssl, and finds each alteration", async (t) => {
  const [stranger, author] = await strangerWithBundle(t);
  const env = { PATH: "/usr/bin:/bin" };
  const intact = await stranger.sh(`${SCRIPT} x e.pub`, { env });
  assert.match(intact.stdout, /^1\tjob-0\tverified\n2\tfix\ttests_failed\nIntact: 2 entries/);
  const { head } = (await author.sh("doctor")).record;
  assert.equal((await stranger.sh(`${SCRIPT} ${author.state} e.pub ${head}`, { env })).exitCode, 0);

  for (const alter of [
    "sed -i 1s/job-0/job-1/ y/ledger.ndjson",
    "sed -i 2s/false/true/ y/ledger.ndjson",
    "sed -i 2d y/ledger.ndjson",
    "printf '{' >> y/ledger.ndjson",
    'echo >> "y/objects/$(ls y/objects | head -1)"',
    "openssl genpkey -algorithm ed25519 | openssl pkey -pubout > e.pub",
  ]) {
    const { exitCode, stderr } = await stranger.sh(`rm -rf y; cp -r x y; ${alter}; ${SCRIPT} y e.pub`, { env });
    assert.deepEqual([exitCode, /NOT INTACT/.test(stderr)], [1, true], alter);
  }
});

test("cosign accepts an in-toto attestation offline, and rejects an altered one, another patch and another key", async (t) => {
  const world = makeEvidenceWorld(t);
  const { blocks } = await world.append(world.graded());
  await world.append(world.graded({ id: "failed" }, FAILED_GRADE));
  await new Ledger(world.open()).append({
    kind: "push",
    id: "fix",
    receipt: blocks.receipt.hash,
    commit: "a".repeat(40),
    branch: "b",
    remote: ".",
  });
  // A rerun, which finds its commit on the branch already.
  await world.append(world.graded({}, { dispatch: { patch: blocks.dispatch.patch } }));
  const { records } = await world.sh(
    `receipt key > key.pub; receipt cat ${blocks.dispatch.patch} > fix.patch; receipt export --format intoto | tee fix.json`,
  );
  assert.equal(records.length, 1);
  const statement = JSON.parse(Buffer.from(records[0].payload, "base64"));
  assert.deepEqual(
    [statement.subject[0].digest, statement.predicate.result],
    [{ gitTree: blocks.dispatch.tree, gitCommit: "a".repeat(40) }, "PASSED"],
  );

  statement.predicate.passedTests.push("a test that never ran");
  world.write({ "altered.json": JSON.stringify({ ...records[0], payload: btoa(JSON.stringify(statement)) }) });
  const cosign = (envelope, subject, key = "key.pub") =>
    world.sh(
      `unshare -rn cosign verify-blob-attestation --insecure-ignore-tlog --type ${statement.predicateType} --key ${key} --signature ${envelope} ${subject}`,
    );
  const accepted = await cosign("fix.json", "fix.patch");
  assert.equal(accepted.exitCode, 0, accepted.stderr);
  await world.sh("openssl genpkey -algorithm ed25519 | openssl pkey -pubout > other.pub");
  assert.equal((await cosign("altered.json", "fix.patch")).exitCode, 1);
  assert.equal((await cosign("fix.json", "key.pub")).exitCode, 1);
  assert.equal((await cosign("fix.json", "fix.patch", "other.pub")).exitCode, 1);
  assert.equal((await world.sh("receipt export --format intoto --id failed")).exitCode, 1);
});

/** Two nodes with their own keys and paths. `both` passed on each; `retried` was interrupted on the later one. */
async function mergerWithShards(t) {
  const merger = makeEvidenceWorld(t).withRepo();
  const [one, two] = [makeEvidenceWorld(t), makeEvidenceWorld(t)];
  const base = merger.git("rev-parse", "HEAD");
  const interrupted = { dispatch: { status: "error", code: "interrupted" } };
  for (const id of ["first", "both", "retried"]) await one.append(one.graded({ id, base }));
  for (const id of ["second", "both"]) await two.append(two.graded({ id, base }));
  await two.append(two.graded({ id: "retried", base }, interrupted));
  await handOver(one, merger, "one");
  await handOver(two, merger, "two");
  const jobs = toLines(["first", "second", "both", "retried"].map((id) => merger.job({ id })));
  merger.write({
    jobs,
    "nodes.pub": ["one.pub", "two.pub"].map((name) => readFileSync(merger.path(name), "utf8")).join(""),
  });
  return [merger, one];
}

const verifiedIds = (world) =>
  world
    .entries()
    .flatMap(({ id, verified }) => (verified ? [id] : []))
    .toSorted();

for (const order of ["one.tar two.tar", "two.tar one.tar"]) {
  test(`importing ${order} verifies every job exactly once, and importing again changes nothing`, async (t) => {
    const [merger] = await mergerWithShards(t);
    const { records } = await merger.sh(`receipt import --key nodes.pub ${order}`);
    assert.deepEqual(verifiedIds(merger), ["both", "first", "retried", "second"]);
    const imports = merger.entries().filter(({ kind }) => kind === "import");
    assert.deepEqual(
      imports.map(({ source }) => source.head),
      records.map(({ head }) => head),
    );
    assert.deepEqual(codesOf(await merger.sh("doctor --jobs jobs")), []);

    const lines = merger.lines();
    assert.equal((await merger.sh("receipt import --key one.pub --key two.pub one.tar two.tar one.tar")).exitCode, 0);
    assert.deepEqual(merger.lines(), lines);
  });
}

test("import writes nothing unless every bundle is trusted, and doctor names the missing shard's jobs", async (t) => {
  const [merger] = await mergerWithShards(t);
  const refused = await merger.sh("receipt import --key one.pub one.tar two.tar");
  assert.match(refused.stderr, /key_untrusted: two.tar/);
  assert.deepEqual([refused.exitCode, merger.lines()], [3, []]);

  const { records } = await merger.sh("receipt import --key one.pub one.tar > /dev/null; doctor --jobs jobs");
  assert.deepEqual(
    records.slice(0, -1).map(({ id, code }) => [id, code]),
    [["second", "receipt_missing"]],
  );
});

test("a node's later failure replaces its own earlier pass, and its older bundle does not bring that back", async (t) => {
  const [merger, one] = await mergerWithShards(t);
  await merger.sh("cp one.tar old.tar");
  await one.append(one.graded({ id: "first", base: merger.git("rev-parse", "HEAD") }, FAILED_GRADE));
  await handOver(one, merger, "one");
  for (const [state, order] of [
    ["a", "old.tar one.tar"],
    ["b", "one.tar old.tar"],
  ]) {
    const result = await merger.sh(`receipt import --key nodes.pub two.tar ${order}; doctor --jobs jobs`, {
      env: { SEALANE_STATE: state },
    });
    assert.deepEqual(codesOf(result), ["receipt_failed"]);
  }
});
