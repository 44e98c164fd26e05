import { type Chain, clip, type Digest, failureOf, type Fields, isCode, kindOf, type Problem } from "@sealane/records";
import type { Receipt } from "@sealane/store";
import { type Spend, spendOf } from "./spend.ts";

export const VERDICTS = ["verified", "failed", "error", "unproven", "missing"] as const;

export type Verdict = (typeof VERDICTS)[number];

interface Cause {
  /** A stored code, which a later version may not know. */
  code: string;
  message: string;
}

/** One job, as every format shows it. */
export interface Row {
  id: string;
  verdict: Verdict;
  /** Absent if, and only if, the job is verified. */
  cause: Cause | undefined;
  receipt: Receipt | undefined;
  backend: string;
  model: string;
  tests: Fields<"grade">["tests"];
  spend: Spend;
  /** Names the agent's run, which every job that reused it shares. */
  run: Digest | undefined;
  isReused: boolean;
  /** The time in its stages, without the waits between them. */
  ms: number | null;
}

/** Stands for what does not apply, or is not known. */
export const NONE = "-";

const MODEL_LENGTH = 80;

/** `problem` is what the predicate found against the receipt. */
export function rowOf(id: string, receipt: Receipt | undefined, chain: Chain, problem: Problem | undefined): Row {
  const { dispatch, grade } = chain.blocks;
  const agent = chain.pinned?.job.agent;
  const durations = Object.values(chain.blocks).map(({ duration_ms }) => duration_ms);
  return {
    id,
    ...judge(receipt, chain, problem),
    receipt,
    backend: agent?.backend ?? NONE,
    model:
      clip(
        agent?.model ??
          Object.keys(dispatch?.usage?.by_model ?? {})
            .toSorted()
            .join(" + "),
        MODEL_LENGTH,
      ) || NONE,
    tests: grade?.tests ?? null,
    spend: spendOf(chain, receipt?.entry.blocks.dispatch !== undefined),
    run: dispatch?.reused_from ?? dispatch?.digest,
    isReused: dispatch?.reused === true,
    ms: durations.length > 0 ? durations.reduce((sum, ms) => sum + ms) : null,
  };
}

function judge(
  receipt: Receipt | undefined,
  chain: Chain,
  problem: Problem | undefined,
): Pick<Row, "verdict" | "cause"> {
  if (!problem) return { verdict: "verified", cause: undefined };
  if (!receipt) return { verdict: "missing", cause: problem };
  const recorded = problem.code === "receipt_failed" && receipt.entry.failure;
  if (!recorded) return { verdict: "unproven", cause: problem };
  // The ledger has only the start of the message.
  const whole = failureOf(chain.blocks);
  return {
    verdict: isCode(recorded.code) && kindOf(recorded.code) === "fail" ? "failed" : "error",
    cause: whole?.code === recorded.code ? whole : recorded,
  };
}
