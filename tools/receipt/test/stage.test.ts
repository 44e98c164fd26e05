import assert from "node:assert/strict";
import { readFileSync, rmSync, statSync } from "node:fs";
import test from "node:test";
import { digestOf } from "../../../packages/records/src/index.ts";
import { Ledger } from "../../../packages/store/src/index.ts";
import { codesOf, FAILED_GRADE, makeEvidenceWorld } from "../../../tests/support/evidence.ts";

test("every job gets one line, and only an honest pass is verified", async (t) => {
  const world = makeEvidenceWorld(t);
  const omniroute = { job: { gateway: { kind: "omniroute", url: "http://127.0.0.1:20128/v1" } } };
  const [good, failed, edited, lost, unproven] = world.records(
    world.graded({ id: "good" }),
    world.graded({ id: "failed" }, FAILED_GRADE),
    world.graded({ id: "edited" }, FAILED_GRADE),
    world.graded({ id: "lost" }),
    world.graded({ id: "unproven" }, omniroute),
  );
  rmSync(world.open().objects.pathOf(lost.dispatch.patch));
  const forged = {
    ...edited,
    ok: true,
    failure: undefined,
    grade: { ...edited.grade, status: "pass", code: undefined },
  };
  const input = [good, failed, forged, lost, unproven, world.job({ id: "unpinned" })];

  const { records, exitCode } = await world.sh("receipt", { input });
  assert.equal(exitCode, 3);
  const codes = [undefined, "tests_failed", "stage_mismatch", "object_missing", "provenance_missing", "stage_missing"];
  assert.deepEqual(
    records.map(({ failure }) => failure?.code),
    codes,
  );
  assert.deepEqual(
    world.entries().map(({ failure }) => failure?.code),
    codes,
  );
  assert.deepEqual(
    records.map(({ receipt }) => receipt.verified),
    [true, false, false, false, false, false],
  );
  assert.deepEqual(
    records.map(({ receipt }) => [receipt.seq, receipt.hash]),
    world.lines().map((line, index) => [index + 1, digestOf(line)]),
  );
  assert.equal(records[1].receipt.status, "pass");
  assert.deepEqual(await world.findings(), []);

  const listed = await world.sh("receipt records");
  assert.deepEqual(
    listed.records.map(({ id, ok, receipt }) => [id, ok, receipt.hash]),
    records.map(({ id, ok, receipt }) => [id, ok, receipt.hash]),
  );
  assert.equal(listed.exitCode, 3);
});

test("a record that comes again keeps its receipt, unless its job got another in between", async (t) => {
  const world = makeEvidenceWorld(t);
  const [pass, fail] = world.records(world.graded(), world.graded({}, FAILED_GRADE));
  const { records } = await world.sh("receipt", { input: [pass, pass, fail, pass] });
  assert.deepEqual(
    records.map(({ receipt }) => receipt.seq),
    [1, 1, 2, 3],
  );
  assert.equal((await world.sh("receipt", { input: [pass] })).record.receipt.seq, 3);
});

test("receipt cat prints an object byte for byte, and refuses a damaged one or a path", async (t) => {
  const world = makeEvidenceWorld(t);
  const { objects } = world.open().create();
  const content = Buffer.from([0, 255, 27, 10]);
  const digest = objects.put(content);
  assert.equal((await world.sh(`receipt cat ${digest} > out`)).exitCode, 0);
  assert.deepEqual(readFileSync(world.path("out")), content);
  assert.equal((await world.sh("receipt cat ../../etc/hostname")).exitCode, 2);
  const damaged = await world.sh(`echo x >> ${objects.pathOf(digest)}; receipt cat ${digest}`);
  assert.deepEqual([damaged.exitCode, damaged.stdout], [3, ""]);
});

test("the signing key is private, and may come from a file or a variable, however a secret store folds it", async (t) => {
  const world = makeEvidenceWorld(t);
  const own = await world.sh("receipt key");
  assert.equal(statSync(world.path("home/.config/sealane/signing-key.pem")).mode & 0o777, 0o600);
  const { stdout: expected } = await world.sh(
    "openssl genpkey -algorithm ed25519 -out ci.pem && openssl pkey -in ci.pem -pubout",
  );
  assert.notEqual(own.stdout, expected);

  const pem = readFileSync(world.path("ci.pem"), "utf8");
  const folded = [pem, pem.replaceAll("\n", "\\n"), pem.replaceAll("\n", " "), pem.replaceAll("\n", "\r\n")];
  for (const env of [
    { SEALANE_SIGNING_KEY_FILE: "ci.pem" },
    ...folded.map((text) => ({ SEALANE_SIGNING_KEY: text })),
  ]) {
    assert.equal((await world.sh("receipt key", { env })).stdout, expected);
  }
  for (const env of [
    { SEALANE_SIGNING_KEY: "" },
    { SEALANE_SIGNING_KEY: expected },
    { SEALANE_SIGNING_KEY_FILE: pem },
  ]) {
    const { exitCode, stderr } = await world.sh("receipt key", { env });
    assert.equal(exitCode, 2);
    assert.ok(!stderr.includes(pem.split("\n")[1]));
  }
});

const REANCHOR = "receipt reanchor --reason 'For the test'";

for (const [what, found, change] of [
  ["restored", "ledger_restored", "rm -r state; cp -r backup-state state"],
  ["deleted", "state_missing", "rm -r state"],
  ["moved here", "anchor_missing", "rm -r home/.local"],
]) {
  test(`a state that was ${what} goes on only after a re-anchoring, which the ledger records`, async (t) => {
    const world = makeEvidenceWorld(t);
    await world.append();
    world.idle();
    await world.sh("cp -r state backup-state");
    await world.append();
    world.idle();
    await world.sh(change);
    assert.deepEqual(await world.findings(), [found]);
    await assert.rejects(new Ledger(world.open().create()).append({ kind: "prune", before: 0 }), /receipt reanchor/);

    assert.equal((await world.sh(REANCHOR)).record.reanchored, true);
    assert.equal((await world.sh(REANCHOR)).record.reanchored, false);
    const { kind, reason, previous } = world.entries().at(-1);
    assert.deepEqual(
      [kind, reason, previous?.length],
      ["reanchor", "For the test", found === "anchor_missing" ? undefined : 2],
    );
    await world.append();
    const { record } = await world.sh("doctor");
    assert.deepEqual([record.ok, record.reanchors], [true, 1]);
  });
}

test("re-anchoring adopts no forged line, and --discard saves what it cuts off", async (t) => {
  const world = makeEvidenceWorld(t);
  await world.appendMany(2);
  const lines = world.lines();
  const forged = [...lines, JSON.stringify({ ...world.entries()[0], seq: 3, prev: digestOf(lines[1]) })];
  world.writeLines(forged);
  const refused = await world.sh(REANCHOR);
  assert.deepEqual([refused.exitCode, world.lines()], [2, forged]);
  assert.match(refused.stderr, /From line 3 on.*--discard/);

  const { record } = await world.sh(`${REANCHOR} --discard`);
  assert.equal(readFileSync(record.saved_as, "utf8"), `${forged.join("\n")}\n`);
  assert.deepEqual(
    [world.entries().map(({ kind }) => kind), await world.findings()],
    [["receipt", "receipt", "reanchor"], []],
  );
});

test("a new key takes over only by a re-anchoring that names the old one", async (t) => {
  const world = makeEvidenceWorld(t);
  await world.append();
  await world.sh("receipt key > old.pub; rm home/.config/sealane/signing-key.pem");
  await assert.rejects(world.append(), { code: "key_untrusted" });
  assert.deepEqual(codesOf(await world.sh("doctor")), ["key_untrusted"]);
  assert.equal((await world.sh(REANCHOR)).exitCode, 2);
  assert.equal((await world.sh(`${REANCHOR} --key old.pub && doctor`)).exitCode, 0);
});
