import { sumUsage } from "@sealane/proxy";
import { clip, type Fields, provenanceOf, type Usage } from "@sealane/records";
import type { Attempt } from "../run/attempt.ts";
import type { AttemptFailure } from "../run/failure.ts";
import type { Assignment, DispatchFields } from "../work.ts";
import { secretsOf } from "./secrets.ts";

export interface Judged extends Attempt {
  failure: AttemptFailure | undefined;
}

const SUMMARY_LENGTH = 4000;
const SESSION_ID = /^[\w.:-]{1,200}$/;
const LISTED_DENIALS = 100;

export function totalUsage(attempts: readonly Attempt[]): Usage | null {
  const measured = attempts.flatMap(({ witness }) => witness?.usage ?? []);
  return measured.length > 0 ? sumUsage(measured) : null;
}

/** The block's fields: the last attempt's result, and the cost of all. Stores their logs. */
export function fieldsOf(assignment: Assignment, attempts: readonly Judged[]): DispatchFields {
  const { job } = assignment;
  const { hide } = secretsOf(job);
  const entries = attempts.map((each) => entryOf(assignment, each));
  const { duration_ms: _duration, ...last } = entries.at(-1) as (typeof entries)[number];
  const { change, transcript } = attempts.at(-1) as Judged;
  const text = transcript?.text?.trim();
  const denied = attempts.flatMap(({ witness }) => witness?.denied ?? []).slice(0, LISTED_DENIALS);
  const advisorCalls = attempts.reduce((sum, { witness }) => sum + (witness?.advisorCalls ?? 0), 0);
  return {
    ...change.fields,
    ...last,
    summary: text ? clip(hide(text), SUMMARY_LENGTH) : null,
    usage: totalUsage(attempts),
    traffic: trafficOf(assignment),
    advisor_calls: job.agent.advisor ? advisorCalls : undefined,
    denied: denied.map((denial) => ({ ...denial, target: hide(denial.target), reason: hide(denial.reason) })),
    attempts: entries,
  };
}

function entryOf({ job, state }: Assignment, judged: Judged): Fields<"dispatch">["attempts"][number] {
  const { result, witness, transcript, change, failure, durationMs } = judged;
  const { blank, hide } = secretsOf(job);
  return {
    ...provenanceOf(job.gateway),
    exit_code: result.exitCode,
    class: failure?.class,
    session_id: SESSION_ID.exec(hide(transcript?.sessionId ?? ""))?.[0],
    usage: witness?.usage ?? null,
    duration_ms: durationMs,
    patch: change.fields.patch,
    log: state.objects.put(result.log),
    proxy_log: witness && state.objects.put(blank(Buffer.from(witness.log))),
  };
}

function trafficOf({ job, blocks: { proxy } }: Assignment): Fields<"dispatch">["traffic"] {
  const isTunnelled = proxy.tunnel.length > 0 || job.agent.backend === "devin";
  if (proxy.routes.length > 0) return isTunnelled ? "partly_metered" : "metered";
  return isTunnelled ? "not_metered" : "none";
}
