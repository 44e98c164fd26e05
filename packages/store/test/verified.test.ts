import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import test from "node:test";
import { FAILED_GRADE, makeEvidenceWorld } from "../../../tests/support/evidence.ts";
import { digestOf, failureOf } from "../../records/src/index.ts";
import { claimOf, Examiner, whyNotVerified } from "../src/index.ts";

const OTHER = digestOf("something else");
const PROVENANCE = { provider: "omniroute", endpoint: "http://127.0.0.1:20128/v1", pass_through: "not_attested" };
const OMNIROUTE = { gateway: { kind: "omniroute", url: PROVENANCE.endpoint } };

function judge(t, { changes, entry = {}, expected = {}, isAnchored = true, isPruned = false, lose, role } = {}) {
  const world = makeEvidenceWorld(t);
  const chain = world.graded(role ? { role, verify: {} } : {}, changes);
  const state = world.open();
  if (lose) rmSync(state.objects.pathOf(lose(chain.blocks)));
  const evidence = new Examiner(state.objects).examine(
    { ...claimOf("fix", chain), ...entry },
    { isAnchored, isPruned },
  );
  const { id, task_digest, policy_digest, base } = chain.pinned.job;
  const atHand = { id, task_digest, policy_digest, base, isSameRepo: true, grade: chain.blocks.grade?.digest };
  return whyNotVerified(evidence, { ...atHand, ...expected })?.code;
}

const VERIFIED = {
  "an honest pass": {},
  "a reviewer's pass, which has no patch": {
    role: "reviewer",
    changes: { dispatch: { patch: undefined, tree: undefined } },
  },
  "a pass whose log was pruned": { isPruned: true, lose: ({ grade }) => grade.log },
  "a pass whose blocks have fields from a later version": { changes: { grade: { cost: { of: "the future" } } } },
  "an OmniRoute run that says so throughout": {
    changes: { job: OMNIROUTE, dispatch: { ...PROVENANCE, attempts: [PROVENANCE] } },
  },
  "a pass whose agent wrote digests in its summary and answer": {
    changes: { dispatch: { summary: OTHER, answer: { log: OTHER } } },
  },
};
for (const [what, setting] of Object.entries(VERIFIED)) {
  test(`${what} is verified`, (t) => assert.equal(judge(t, setting), undefined));
}

const REFUSED = {
  "a receipt outside the anchored chain": ["receipt_unbound", { isAnchored: false }],
  "a receipt whose patch is gone": ["object_missing", { lose: ({ dispatch }) => dispatch.patch }],
  "a receipt whose log is gone unrecorded": ["object_missing", { lose: ({ grade }) => grade.log }],
  "a pruned receipt whose patch is gone": [
    "object_missing",
    { isPruned: true, lose: ({ dispatch }) => dispatch.patch },
  ],
  "a line that records a failure beside its pass": [
    "receipt_failed",
    { entry: { failure: { stage: "receipt", code: "stage_mismatch", message: "" } } },
  ],
  "a line that does not say verified": ["receipt_failed", { entry: { verified: false } }],
  "a chain without its gate": ["receipt_invalid", { changes: { gate: null } }],
  "a chain without its probe": ["receipt_invalid", { changes: { probe: null } }],
  "a claimed pass over a failed grade": ["receipt_invalid", { changes: FAILED_GRADE }],
  "a claimed pass over a skipped gate": ["receipt_invalid", { changes: { gate: { status: "skipped" } } }],
  "a block that says pass and carries a code": ["receipt_invalid", { changes: { probe: { code: "internal_error" } } }],
  "a line that names another tree than its chain": ["receipt_invalid", { entry: { tree: "d".repeat(40) } }],
  "a line that names another job than its chain": [
    "receipt_invalid",
    { entry: { id: "other" }, expected: { id: "other" } },
  ],
  "a worker's pass without a tree": ["receipt_invalid", { changes: { dispatch: { tree: undefined } } }],
  "a line that does not bind its patch": ["receipt_invalid", { entry: { files: [] } }],
  "a pass with a scope violation": ["receipt_invalid", { changes: { dispatch: { violations: [".env"] } } }],
  "a grade that shows nothing": ["receipt_invalid", { changes: { grade: { evidence: undefined } } }],
  "an OmniRoute block without provenance": [
    "provenance_missing",
    { changes: { job: OMNIROUTE, dispatch: { attempts: [PROVENANCE] } } },
  ],
  "an OmniRoute attempt without provenance": [
    "provenance_missing",
    { changes: { job: OMNIROUTE, dispatch: { ...PROVENANCE, attempts: [PROVENANCE, {}] } } },
  ],
  "another job's receipt": ["receipt_missing", { expected: { id: "other" } }],
  "another repository's receipt": ["repo_mismatch", { expected: { isSameRepo: false } }],
  "a receipt for another base": ["base_mismatch", { expected: { base: "e".repeat(40) } }],
  "a receipt for another task": ["task_digest_mismatch", { expected: { task_digest: OTHER } }],
  "a receipt under another policy": ["policy_digest_mismatch", { expected: { policy_digest: OTHER } }],
  "a receipt for another run of the job": ["receipt_unbound", { expected: { grade: OTHER } }],
};
for (const [what, [code, setting]] of Object.entries(REFUSED)) {
  test(`${what} is not verified`, (t) => assert.equal(judge(t, setting), code));
}

test("an authentic record of failure is not verified, and says why", (t) => {
  const world = makeEvidenceWorld(t);
  const chain = world.graded({}, FAILED_GRADE);
  const entry = claimOf("fix", chain, failureOf(chain.blocks));
  const problem = whyNotVerified(
    new Examiner(world.open().objects).examine(entry, { isAnchored: true, isPruned: false }),
  );
  assert.equal(problem.code, "receipt_failed");
  assert.match(problem.message, /grade: tests_failed: One test fails/);
});
