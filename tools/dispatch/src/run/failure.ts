import type { GatewayFailure } from "@sealane/proxy";
import { clip, type FailureClass, type PinnedJob, type Problem, problemOf } from "@sealane/records";
import { limitProblem } from "@sealane/workspace";
import { secretsOf } from "../result/secrets.ts";
import type { Assignment } from "../work.ts";
import { type Attempt, isHopeless } from "./attempt.ts";

export interface AttemptFailure {
  problem: Problem;
  class: FailureClass;
  /** Whether another attempt may fare better. */
  isTransient?: boolean;
  retryAfterMs?: number | undefined;
}

const QUOTED_LENGTH = 500;
const SEARCHED_BYTES = 8192;
const LATER = "Run again later, raise agent.retries, or name another gateway with --provider.";

const GATEWAY_FAILURES: Record<FailureClass, { isTransient: boolean; remedy: string }> = {
  auth: { isTransient: false, remedy: "Check the gateway's key." },
  out_of_credits: { isTransient: false, remedy: "Add credit, or name another gateway with --provider." },
  context_length: { isTransient: false, remedy: "Shorten the task, or use a model with a larger context." },
  other: { isTransient: false, remedy: "Check the model's name and the gateway's url." },
  rate_limited: { isTransient: true, remedy: LATER },
  overloaded: { isTransient: true, remedy: LATER },
  timeout: { isTransient: true, remedy: LATER },
  network: { isTransient: true, remedy: `Check that it can be reached. ${LATER}` },
};

/** Why an attempt failed, if it did. The class comes from what the proxy saw, never from what the agent says. */
export function failureOfAttempt({ job, startTree, signal }: Assignment, attempt: Attempt): AttemptFailure | undefined {
  const { result, witness, change } = attempt;
  if (attempt.fault) return { class: "other", problem: attempt.fault };
  if (witness?.budgetExceeded) {
    const budget = Object.entries(job.budget).map(([name, value]) => `${name} ${value}`);
    const message = `The agent spent its budget (${budget.join(", ")}). ${kept(job)}Raise budget to let it finish.`;
    return { class: "other", problem: { code: "budget_exceeded", message } };
  }
  if (signal.aborted && result.exitCode === null && !result.timedOut && !result.limit) {
    const { code, message } = problemOf(signal.reason);
    return { class: "other", problem: { code, message: `${message} ${kept(job)}`.trim() } };
  }
  if (result.limit) return { class: "other", problem: limitProblem(result.limit) };

  const complaint = complaintAbout(job, attempt);
  // A command may swallow the gateway's refusal and exit 0.
  const didNothing = job.role === "worker" && change.fields.tree === startTree;
  if (witness?.failure && (complaint || didNothing)) return gatewayFailure(job, witness.failure, result.timedOut);
  if (result.timedOut) {
    const message = `The agent was still running after ${job.timeout_s} s. ${kept(job)}Raise timeout_s to let it finish.`;
    return { class: "timeout", problem: { code: "timeout", message } };
  }
  if (!complaint) return undefined;

  const denial = witness?.denied.at(-1);
  const refused = denial ? ` The proxy refused ${denial.method} ${denial.target}: ${denial.reason}.` : "";
  const message = secretsOf(job).hide(`The agent ${complaint}.${refused} dispatch.log has all that it printed.`);
  return { class: "other", problem: { code: "agent_failed", message } };
}

function complaintAbout(job: PinnedJob, { result, transcript }: Attempt): string | undefined {
  const quote = (text: string): string => clip(secretsOf(job).hide(text).trim(), QUOTED_LENGTH);
  if (transcript?.error !== undefined) return `reported an error: ${quote(transcript.error)}`;
  if (result.exitCode === null) return "was stopped";
  if (result.exitCode !== 0 && !(transcript?.ended && result.exitCode === transcript.excusedExitCode)) {
    const lastWords = lastPlainLine(result.log);
    return `exited with status ${result.exitCode}${lastWords ? `: ${quote(lastWords)}` : ""}`;
  }
  if (!transcript) return "exited 0 with no valid events";
  if (!transcript.ended) return "exited 0 before its work had ended";
  // A command that edits files need not say anything.
  const mayBeSilent = job.agent.backend === "command" && job.role === "worker";
  return transcript.text?.trim() || mayBeSilent ? undefined : "exited 0 with no final text";
}

// A CLI's events are JSON, and the reason for its death is not.
function lastPlainLine(log: Buffer): string | undefined {
  const lines = log
    .subarray(log.lastIndexOf("\n", -SEARCHED_BYTES) + 1)
    .toString()
    .split("\n");
  return lines.findLast((line) => line.trim() && !line.startsWith('{"'));
}

function gatewayFailure(job: PinnedJob, failure: GatewayFailure, isLate: boolean): AttemptFailure {
  const { isTransient, remedy } = GATEWAY_FAILURES[failure.class];
  const status = failure.status === null ? "" : `, status ${failure.status}`;
  const said = clip(secretsOf(job).hide(failure.message), QUOTED_LENGTH).replace(/\.$/, "");
  const message = `Gateway "${job.gateway?.name}" failed (${failure.class}${status}): ${said}. ${remedy}`;
  return {
    class: failure.class,
    problem: { code: "gateway_failed", message },
    isTransient: isTransient && !isLate && !isHopeless(failure),
    retryAfterMs: failure.retryAfterMs,
  };
}

function kept({ role }: PinnedJob): string {
  return role === "worker" ? "What it had changed is in dispatch.patch, which start_from accepts. " : "";
}
