import { type Chain, clip, type Digest, type Failure, isDigest } from "@sealane/records";
import type { ReceiptBody } from "../ledger/entry.ts";

/** The blocks on which a receipt of format 1 rests, in order. */
export const ATTESTED_STAGES = ["proxy", "probe", "gate", "dispatch", "grade"] as const;

const MESSAGE_LENGTH = 500;
const NAMES_OBJECT = /(^|_)(patch|log|report|prompt)$|^(start|reused)_from$/;
const NAMES_LOG = /(^|_)log$/;
// Their keys are chosen by an operator or an agent, so they name no objects.
const FREE_FORM = new Set(["written", "answer", "output_schema", "env", "by_model"]);

/** What a receipt repeats from its chain, so that the ledger can be read without the objects. */
export function factsOf({
  pinned,
  blocks,
}: Chain): Omit<ReceiptBody, "kind" | "id" | "verified" | "failure" | "files" | "logs"> {
  const digests: Record<string, Digest> = {};
  for (const stage of ATTESTED_STAGES) if (blocks[stage]) digests[stage] = blocks[stage].digest;
  return {
    job: pinned?.digest ?? null,
    repo: pinned?.job.repo ?? null,
    base: pinned?.job.base ?? null,
    task_digest: pinned?.job.task_digest ?? null,
    policy_digest: pinned?.job.policy_digest ?? null,
    tree: blocks.dispatch?.tree ?? null,
    patch: blocks.dispatch?.patch ?? null,
    evidence: blocks.grade?.evidence ?? null,
    blocks: digests,
  };
}

/** The entry for a chain. Without a failure it claims a pass, which the predicate has yet to bear out. */
export function claimOf(id: string, chain: Chain, failure?: Failure): ReceiptBody {
  const [files, logs] = [new Set<Digest>(), new Set<Digest>()];
  const collect = (value: unknown): void => {
    if (typeof value !== "object" || !value) return;
    for (const [key, inner] of Object.entries(value)) {
      if (isDigest(inner) && NAMES_OBJECT.test(key)) (NAMES_LOG.test(key) ? logs : files).add(inner);
      else if (!FREE_FORM.has(key)) collect(inner);
    }
  };
  collect([chain.pinned?.job, ...ATTESTED_STAGES.map((stage) => chain.blocks[stage])]);
  return {
    kind: "receipt",
    id,
    verified: !failure,
    failure: failure
      ? { stage: failure.stage, code: failure.code, message: clip(failure.message, MESSAGE_LENGTH) }
      : null,
    ...factsOf(chain),
    files: [...files],
    logs: [...logs],
  };
}
