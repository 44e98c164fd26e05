import { isDeepStrictEqual } from "node:util";
import { type Code, type Digest, type Problem, provenanceOf } from "@sealane/records";
import { ATTESTED_STAGES, factsOf } from "./claim.ts";
import type { Evidence } from "./evidence.ts";

/** The job at hand. */
export interface Expected {
  id: string;
  task_digest: Digest;
  policy_digest: Digest;
  /** A commit, if the job names its base. */
  base?: string | undefined;
  /** Whether the receipt's repository is the job's. Paths differ between machines, so the caller works it out. */
  isSameRepo?: boolean;
  /** The grade block of the record at hand, which stands for its whole chain. */
  grade?: Digest | undefined;
}

type Check = (evidence: Evidence, expected: Expected | undefined) => Problem | undefined;

const RUN_AGAIN = "Run the job again.";

const unless = (holds: unknown, code: Code, message: string): Problem | undefined =>
  holds ? undefined : { code, message };

// These read only what every receipt of format 1 has, so that a stored receipt stays verified in later versions.
const CHECKS = {
  anchored: ({ isAnchored }) =>
    unless(isAnchored, "receipt_unbound", "The receipt is not in this state's anchored ledger. Run doctor."),

  intact: ({ damage }) => damage[0] && { code: damage[0].code, message: damage[0].message },

  recordsNoFailure: ({ entry: { failure } }) =>
    failure
      ? { code: "receipt_failed", message: `It failed at ${failure.stage}: ${failure.code}: ${failure.message}` }
      : undefined,

  saysVerified: ({ entry }) => unless(entry.verified, "receipt_failed", "The receipt does not say verified."),

  complete: ({ chain }) =>
    unless(
      chain.pinned && ATTESTED_STAGES.every((stage) => chain.blocks[stage]),
      "receipt_invalid",
      `The chain lacks the job or a block. ${RUN_AGAIN}`,
    ),

  blocksPass: ({ chain }) =>
    unless(
      Object.values(chain.blocks).every(({ status, code }) => status === "pass" && code === undefined),
      "receipt_invalid",
      `A block of the chain does not say pass. ${RUN_AGAIN}`,
    ),

  agreesWithChain: ({ entry, chain }) =>
    unless(
      entry.id === chain.pinned?.job.id &&
        Object.entries(factsOf(chain)).every(([key, fact]) =>
          isDeepStrictEqual(entry[key as keyof typeof entry], fact),
        ),
      "receipt_invalid",
      "The ledger line and its blocks disagree.",
    ),

  bindsWork: ({ entry, chain }) =>
    unless(
      chain.pinned?.job.role === "reviewer" || (entry.tree && entry.patch && entry.files.includes(entry.patch)),
      "receipt_invalid",
      `The receipt binds no tree and patch. ${RUN_AGAIN}`,
    ),

  inScope: ({ chain }) =>
    unless(!chain.blocks.dispatch?.violations?.length, "receipt_invalid", "The change goes outside write_allowed."),

  showsEvidence: ({ entry }) => unless(entry.evidence, "receipt_invalid", `The grade names no evidence. ${RUN_AGAIN}`),

  statesProvenance({ chain: { pinned, blocks } }) {
    const required = Object.entries(provenanceOf(pinned?.job.gateway ?? null) ?? {});
    const runs = [blocks.dispatch, blocks.dispatch?.attempts].flat() as (Record<string, unknown> | undefined)[];
    return unless(
      runs.every((run) => required.every(([key, value]) => run?.[key] === value)),
      "provenance_missing",
      "The job went through OmniRoute, but its dispatch block or an attempt lacks provider, endpoint or pass_through.",
    );
  },

  sameJob: ({ entry }, expected) =>
    unless(!expected || expected.id === entry.id, "receipt_missing", `The receipt is for the job ${entry.id}.`),

  sameRepo: ({ entry }, expected) =>
    unless(expected?.isSameRepo !== false, "repo_mismatch", `The receipt is for the repository ${entry.repo}.`),

  sameBase: ({ entry }, expected) =>
    unless(
      !expected?.base || expected.base === entry.base,
      "base_mismatch",
      `The receipt is for the base ${entry.base}. ${RUN_AGAIN}`,
    ),

  sameTask: ({ entry }, expected) =>
    unless(
      !expected || expected.task_digest === entry.task_digest,
      "task_digest_mismatch",
      `The prompt, command, patch or role has changed since the receipt. ${RUN_AGAIN}`,
    ),

  samePolicy: ({ entry }, expected) =>
    unless(
      !expected || expected.policy_digest === entry.policy_digest,
      "policy_digest_mismatch",
      `verify, write_allowed, setup, output_schema or the sandbox's image or env has changed since the receipt. ${RUN_AGAIN}`,
    ),

  sameRecord: ({ entry }, expected) =>
    unless(
      !expected?.grade || expected.grade === entry.blocks.grade,
      "receipt_unbound",
      "The receipt is for another run of this job. Pipe the record through receipt.",
    ),
} satisfies Record<string, Check>;

/** The one predicate. A receipt is verified if, and only if, this finds nothing against it. It reads no file. */
export function whyNotVerified(evidence: Evidence, expected?: Expected): Problem | undefined {
  for (const check of Object.values<Check>(CHECKS)) {
    const problem = check(evidence, expected);
    if (problem) return problem;
  }
  return undefined;
}
