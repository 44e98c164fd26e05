import { setTimeout as sleep } from "node:timers/promises";
import { resolveKey } from "@sealane/proxy";
import { type Policy, problemOf, type Usage } from "@sealane/records";
import { ADAPTERS, type AgentName } from "../agents/index.ts";
import { compileSchema, readAnswer } from "../result/answer.ts";
import { fieldsOf, type Judged, totalUsage } from "../result/fields.ts";
import { secretsOf } from "../result/secrets.ts";
import type { Assignment, Work } from "../work.ts";
import { attempt } from "./attempt.ts";
import { failureOfAttempt } from "./failure.ts";
import type { StoppedGateways } from "./stopped-gateways.ts";
import { taskFor } from "./task.ts";

const FIRST_PAUSE_MS = 2000;
const LONGEST_PAUSE_MS = 60_000;

/** Runs the agent, and again in a fresh workspace after a transient failure. The attempts share budget and deadline. */
export async function runAgent(assignment: Assignment, stopped: StoppedGateways): Promise<Work> {
  const { job, blocks, signal } = assignment;
  stopped.refuseIfStopped(job);
  const adapter = ADAPTERS[job.agent.backend as AgentName];
  const checkAnswer = job.output_schema && (await compileSchema(job.output_schema));
  const task = await taskFor(assignment, adapter);
  const key = job.gateway ? await resolveKey(job.gateway, signal) : undefined;
  const secrets = secretsOf(job);

  const attempts: Judged[] = [];
  let timeoutMs = job.timeout_s * 1000;
  try {
    for (let policy: Policy | undefined = blocks.proxy; policy;) {
      const made = await attempt(assignment, {
        adapter,
        task: { ...task, secrets: secrets.values, timeoutMs },
        policy,
        key,
      });
      const failure = failureOfAttempt(assignment, made);
      attempts.push({ ...made, failure });
      // In a pipeline, the tool that would have read the record has had the same signal.
      if (signal.aborted && made.change.fields.files_changed?.length) {
        assignment.note(`stopped. To go on from here, set start_from to ${made.change.fields.patch}`);
      }
      stopped.learn(job, failure?.class);
      if (!failure?.isTransient || attempts.length > job.agent.retries) break;

      const pauseMs = failure.retryAfterMs ?? backOff(attempts.length);
      timeoutMs -= made.durationMs + pauseMs;
      policy = lessSpent(blocks.proxy, totalUsage(attempts));
      if (!policy || timeoutMs <= 0) break;
      assignment.note(`${failure.class}; attempt ${attempts.length + 1} starts in ${Math.ceil(pauseMs / 1000)} s`);
      await sleep(pauseMs, undefined, { signal });
      stopped.refuseIfStopped(job);
    }
  } catch (error) {
    if (attempts.length === 0) throw error;
    return { fields: fieldsOf(assignment, attempts), problem: problemOf(signal.reason ?? error) };
  }

  const fields = fieldsOf(assignment, attempts);
  const { failure, change, transcript } = attempts.at(-1) as Judged;
  // A leak is the graver news, whatever else went wrong.
  const leak = change.problem?.code === "secret_leaked" ? change.problem : undefined;
  const problem = leak ?? failure?.problem ?? change.problem;
  if (problem || job.role === "worker") return { fields, problem };
  const review = readAnswer(transcript?.text ?? "", checkAnswer, secrets);
  return { fields: { ...fields, ...review.fields }, problem: review.problem };
}

// With jitter, so that the jobs of a batch do not all return at once.
function backOff(failures: number): number {
  return Math.min(FIRST_PAUSE_MS * 4 ** (failures - 1), LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2);
}

/** The policy with what is left of its budget, if any is. */
function lessSpent(policy: Policy, spent: Usage | null): Policy | undefined {
  const { max_requests, max_tokens } = policy.budget;
  const budget = {
    max_requests: max_requests - (spent?.requests ?? 0),
    ...(max_tokens && { max_tokens: max_tokens - (spent?.input_tokens ?? 0) - (spent?.output_tokens ?? 0) }),
  };
  return Object.values(budget).every((left) => left > 0) ? { ...policy, budget } : undefined;
}
