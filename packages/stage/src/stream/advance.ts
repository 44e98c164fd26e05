import { type Chain, endOf, failureOf, type Problem, problemOf, type StageName, verdictOf } from "@sealane/records";
import type { JobContext } from "@sealane/store";
import type { Outcome, Stage, StageInput } from "../stage.ts";

export interface Step extends Omit<JobContext, "job"> {
  id: string;
  chain: Chain;
  /** What is wrong with the record itself, which this stage's block then reports. */
  problem?: Problem | undefined;
}

type Result = Partial<Outcome<StageName>> & { skipped?: boolean };

/** Runs one stage on one job, stores its block, and returns the longer chain. */
export async function advance(stage: Stage<StageName>, step: Step): Promise<Chain> {
  const { chain, state } = step;
  const startedAt = new Date();
  const result: Result = await reach(stage, step).catch((error: unknown) => ({
    problem: step.problem ?? problemOf(step.signal.reason ?? error),
  }));

  const { problem, fields, skipped } = result;
  const block = {
    stage: stage.name,
    ...(skipped && !problem ? { status: "skipped" } : verdictOf(problem)),
    ...fields,
    started_at: startedAt.toISOString(),
    duration_ms: Math.max(0, Date.now() - startedAt.getTime()),
    prev: endOf(chain),
  };
  const stored = JSON.stringify(block, withWellFormedText);
  const digest = state.objects.put(stored);
  result.stored?.(digest);
  return { ...chain, blocks: { ...chain.blocks, [stage.name]: { ...JSON.parse(stored), digest } } };
}

async function reach(stage: Stage<StageName>, { id, chain, problem, ...context }: Step): Promise<Result> {
  const failure = problem ? { stage: stage.name, ...problem } : failureOf(chain.blocks);
  if (failure) {
    const fields = await stage.recordFailure?.({ state: context.state, id, chain, failure });
    return { fields, problem, skipped: !fields } as Result;
  }
  context.signal.throwIfAborted();
  return stage.run({ ...context, chain, job: chain.pinned?.job, blocks: chain.blocks } as StageInput<StageName>);
}

// jq rewrites a lone surrogate, and the record would then no longer match its block.
function withWellFormedText(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.toWellFormed() : value;
}
