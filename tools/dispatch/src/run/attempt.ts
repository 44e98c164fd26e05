import { type GatewayFailure, startProxy, type Witness } from "@sealane/proxy";
import { type Policy, type Problem, problemOf } from "@sealane/records";
import type { Result, Task } from "@sealane/workspace";
import type { Adapter, Transcript } from "../agents/adapter.ts";
import { keepChange } from "../result/change.ts";
import { secretsOf } from "../result/secrets.ts";
import type { Assignment, Work } from "../work.ts";
import { listen } from "./listen.ts";

const LONGEST_RETRY_AFTER_MS = 300_000;
const NO_RESULT = { exitCode: null, timedOut: false, log: Buffer.alloc(0) };

interface Orders {
  adapter: Adapter;
  task: Task;
  policy: Policy;
  key: string | undefined;
}

/** One run of an agent, as its sandbox, its proxy and its own output tell it. */
export interface Attempt {
  result: Pick<Result, "exitCode" | "timedOut" | "limit" | "log">;
  /** Undefined where the policy lets nothing through, so that no proxy ran. */
  witness: Witness | undefined;
  transcript: Transcript | undefined;
  change: Work;
  /** Why the sandbox gave no result, though the agent had run. */
  fault?: Problem;
  /** Where a setup may have had to run first, it counts from the agent's first connection. */
  durationMs: number;
}

export async function attempt(assignment: Assignment, { adapter, task, policy, key }: Orders): Promise<Attempt> {
  const stop = new AbortController();
  const hasEgress = policy.routes.length > 0 || policy.tunnel.length > 0;
  // Left alone, some agents would wait or ask again until the deadline.
  const onFailure = (failure: GatewayFailure): void => (isHopeless(failure) ? stop.abort() : undefined);
  const proxy = hasEgress ? startProxy({ policy, key, onFailure, onBudgetSpent: () => stop.abort() }) : undefined;
  const listener = listen(adapter);
  const calledAt = performance.now();
  let seenAt: number | undefined;

  const result = await assignment.workspace
    .run({
      ...task,
      stop: stop.signal,
      onStdout: listener.hear,
      accept:
        proxy &&
        ((connection) => {
          seenAt ??= performance.now();
          proxy.accept(connection);
        }),
    })
    .catch((error: unknown) => ({ error }));
  const durationMs = Math.round(performance.now() - ((assignment.job.setup && seenAt) ?? calledAt));
  const [witness, transcript] = await Promise.all([proxy?.close(), listener.end()]);
  const heard = { witness, transcript, durationMs };
  if (!("error" in result)) return { ...heard, result, change: await changeOf(assignment, result) };
  if (!witness?.usage?.requests) throw result.error;
  // What was paid for is still counted.
  return { ...heard, result: NO_RESULT, change: { fields: {} }, fault: faultOf(assignment, result.error) };
}

export function isHopeless({ class: kind, retryAfterMs = 0 }: GatewayFailure): boolean {
  return kind === "out_of_credits" || retryAfterMs > LONGEST_RETRY_AFTER_MS;
}

// However the run ended, what it had changed is kept.
async function changeOf(assignment: Assignment, result: Result): Promise<Work> {
  const { job, startTree } = assignment;
  try {
    const captured = job.role === "reviewer" ? { tree: startTree, ignored: [] } : await result.capture();
    const { fields, problem } = await keepChange(assignment, captured);
    return { fields, problem: problem ?? (captured.problem && withoutSecrets(assignment, captured.problem)) };
  } catch (error) {
    return { fields: {}, problem: faultOf(assignment, error) };
  }
}

function faultOf(assignment: Assignment, error: unknown): Problem {
  return withoutSecrets(assignment, problemOf(assignment.signal.reason ?? error));
}

// These messages quote names that the agent chose.
function withoutSecrets({ job }: Assignment, { code, message }: Problem): Problem {
  return { code, message: secretsOf(job).hide(message) };
}
