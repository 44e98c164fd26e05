import assert from "node:assert/strict";
import { appendFileSync, existsSync } from "node:fs";
import test from "node:test";
import { codesOf, FAILED_GRADE, makeEvidenceWorld } from "../../../tests/support/evidence.ts";
import { toLines } from "../../../tests/support/world.ts";

const byId = ({ records }) => Object.fromEntries(records.slice(0, -1).map(({ id, code }) => [id, code]));

test("doctor writes a record a finding and then a summary, and changes nothing", async (t) => {
  const world = makeEvidenceWorld(t);
  const [first, second] = await world.appendMany(2);
  const listing = "find . -printf '%p %s %T@\\n' | sort";
  const before = await world.sh(listing);
  const clean = await world.sh("doctor");
  assert.deepEqual(
    [clean.exitCode, clean.records],
    [0, [{ ok: true, findings: 0, receipts: 2, head: second.blocks.receipt.hash, entries: 2, reanchors: 0 }]],
  );
  assert.equal((await world.sh(listing)).stdout, before.stdout);

  appendFileSync(world.open().objects.pathOf(first.blocks.dispatch.patch), "!");
  const { records, exitCode } = await world.sh("doctor");
  const { code, object, id, seq } = records[0];
  assert.deepEqual([exitCode, code, object, id, seq], [1, "object_corrupt", first.blocks.dispatch.patch, "job-0", 1]);
  assert.deepEqual([records.length, records[1].ok], [2, false]);
});

test("doctor does not say ok for a state that never existed, nor make one", async (t) => {
  const world = makeEvidenceWorld(t);
  const result = await world.sh("doctor");
  assert.deepEqual([result.exitCode, codesOf(result), existsSync(world.state)], [1, ["nothing_recorded"], false]);
});

test("what cannot be read is a typed finding", async (t) => {
  const world = makeEvidenceWorld(t);
  await world.append();
  // Without its capabilities, root too is bound by permissions.
  const doctor = "unshare -r setpriv --bounding-set=-all --inh-caps=-all doctor";
  assert.equal((await world.sh(doctor)).exitCode, 0);
  for (const path of ["state", "state/objects", "state/ledger.ndjson", "home/.local/state/sealane/anchors"]) {
    const result = await world.sh(`chmod 000 ${path}; ${doctor}; status=$?; chmod 700 ${path}; exit $status`);
    assert.deepEqual([result.exitCode, codesOf(result), result.stderr], [1, ["state_unreadable"], ""], path);
  }
});

test("on another machine, a head or a key stands in for the anchor, and an ancestor alone does not", async (t) => {
  const [world, other] = [makeEvidenceWorld(t), makeEvidenceWorld(t)];
  const [first, second] = (await world.appendMany(2)).map(({ blocks }) => blocks.receipt.hash);
  await world.sh(`cp -r state ${other.state}; receipt key > ${other.path("key.pub")}`);
  for (const [flags, codes] of [
    ["", ["anchor_missing"]],
    [`--expect-chain-head ${second}`, []],
    [`--expect-chain-head ${first}`, ["chain_head_mismatch"]],
    [`--expect-chain-ancestor ${first}`, ["anchor_missing"]],
    [`--key key.pub --expect-chain-ancestor ${first.slice(7)}`, []],
    [`--key key.pub --expect-chain-ancestor ${"0".repeat(64)}`, ["chain_ancestor_missing"]],
    ["--key <(receipt key)", ["key_untrusted"]],
  ]) {
    assert.deepEqual(codesOf(await other.sh(`doctor ${flags}`)), codes, flags);
  }
  assert.equal((await other.sh("doctor --key key.pub --expect-chain-head ''")).exitCode, 2);

  // The head and the ancestor are both still in the file, but no replay reaches them.
  other.writeLines(other.lines().slice(1));
  const cut = await other.sh(`doctor --expect-chain-head ${second} --expect-chain-ancestor ${second}`);
  assert.deepEqual(codesOf(cut), ["ledger_line_removed", "chain_head_mismatch", "chain_ancestor_missing"]);
});

test("--jobs names each job whose latest receipt does not answer for it as it is written now", async (t) => {
  const world = makeEvidenceWorld(t).withRepo();
  const base = world.git("rev-parse", "HEAD");
  world.git("commit", "--allow-empty", "-m", "Move on");
  await world.sh("git clone -q repo clone");
  const ids = ["same", "pinned", "verify", "scope", "hidden", "prompt", "base", "repo", "regressed", "namesake"];
  world.write({ "hidden.diff": "before" });
  const hidden = { verify: { command: "true", test_patch_file: world.path("hidden.diff") } };
  await world.append(world.graded({ id: "same" }, FAILED_GRADE));
  for (const id of ids) await world.append(world.graded({ id, ...(id === "hidden" && hidden) }));
  await world.append(world.graded({ id: "regressed" }, FAILED_GRADE));
  await world.append(world.graded({ id: "namesake", repo: world.path("clone") }, FAILED_GRADE));
  world.write({ "hidden.diff": "after" });

  const input = [
    { id: "same", timeout_s: 5, meta: { note: "neither changes what was proven" } },
    { id: "pinned", base: base.slice(0, 10) },
    { id: "namesake" },
    { id: "verify", verify: { command: "make test" } },
    { id: "scope", write_allowed: ["docs/**"] },
    { id: "hidden", ...hidden },
    { id: "prompt", prompt: "Do more." },
    { id: "base", base: "main" },
    { id: "repo", repo: "clone" },
    { id: "regressed" },
    { id: "never" },
  ].map(world.job);
  const result = await world.sh("doctor --jobs -", { input });
  assert.deepEqual(byId(result), {
    verify: "policy_digest_mismatch",
    scope: "policy_digest_mismatch",
    hidden: "policy_digest_mismatch",
    prompt: "task_digest_mismatch",
    base: "base_mismatch",
    repo: "repo_mismatch",
    regressed: "receipt_failed",
    never: "receipt_missing",
  });
  assert.deepEqual([result.exitCode, result.records.at(-1).jobs, result.records.at(-1).verified], [1, 11, 3]);
  assert.equal((await world.sh("doctor --jobs -", { input: input.slice(0, 3) })).exitCode, 0);
});

test("--jobs follows a repository that moved, and not another one in its place", async (t) => {
  const world = makeEvidenceWorld(t).withRepo();
  await world.append(world.graded());
  await world.sh("mv repo moved");
  assert.equal((await world.sh("doctor --jobs -", { input: [world.job({ repo: "moved" })] })).exitCode, 0);
  world.repo({ other: "history" });
  assert.deepEqual(codesOf(await world.sh("doctor --jobs -", { input: [world.job()] })), ["repo_mismatch"]);
});

test("--jobs does not succeed on an empty list, a bad line, a repeated id or a dead producer", async (t) => {
  const world = makeEvidenceWorld(t);
  const [record] = world.records(await world.append());
  for (const [input, exitCode, codes] of [
    [[record], 0, []],
    ["\n", 2, []],
    [`${toLines([record])}{"id":\n`, 2, ["invalid_input"]],
    [[record, record], 2, ["invalid_input"]],
    [[{ ...record, run: "receipt-dead" }], 1, ["upstream_incomplete"]],
  ]) {
    const result = await world.sh("doctor --jobs -", { input });
    assert.deepEqual([result.exitCode, codesOf(result)], [exitCode, codes]);
  }
});
