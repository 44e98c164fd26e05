import { policyDigest } from "@sealane/proxy";
import { type Digest, digestOfJson } from "@sealane/records";
import type { CacheKey } from "@sealane/store";
import { programOf } from "./agents/index.ts";
import { passedValues } from "./run/task.ts";
import type { Assignment, Work } from "./work.ts";

interface Entry {
  work: Work;
  /** The block of the run that did the work. */
  block: Digest;
}

/** Serves an earlier run's work if nothing that it depends on has changed. `stored` then publishes new work. */
export async function reuseOr(
  assignment: Assignment,
  perform: () => Promise<Work>,
): Promise<{ work: Work; stored?(block: Digest): void }> {
  const { cache, objects } = assignment.state;
  const key = await keyOf(assignment);
  const entry = assignment.fresh ? undefined : cache.get<Entry>(key);
  if (entry && objectsOf(entry).every((digest) => objects.has(digest))) {
    return { work: { ...entry.work, fields: { ...entry.work.fields, reused: true, reused_from: entry.block } } };
  }
  const { fields, problem } = await perform();
  const work = { fields: { ...fields, reused: false }, problem };
  // Any other problem means that the agent was cut short, or that its work could not be kept whole.
  if (problem && problem.code !== "invalid_answer") return { work };
  return { work, stored: (block) => cache.set(key, { work, block }) };
}

async function keyOf({ job, blocks, workspace }: Assignment): Promise<CacheKey> {
  const { retries: _retries, allow_same_family: _allowed, ...agent } = job.agent;
  const { id, task_digest, base, output_schema, gateway } = job;
  const inputs = {
    id,
    task_digest,
    base,
    output_schema,
    agent,
    program: programOf(agent.backend)?.identity,
    gateway: gateway && { kind: gateway.kind, url: gateway.url },
    policy: policyDigest(blocks.proxy),
    environment: agent.backend === "patch" ? undefined : await workspace.environment(),
    variables: digestOfJson(passedValues(job)),
  };
  return { kind: "dispatch", inputs };
}

function objectsOf({ work: { fields }, block }: Entry): Digest[] {
  const named = [fields, ...(fields.attempts ?? [])].flatMap(({ patch, log, proxy_log }) => [patch, log, proxy_log]);
  return [...new Set([block, ...named])].filter((digest) => digest !== undefined);
}
