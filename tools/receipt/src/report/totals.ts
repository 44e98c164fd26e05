import type { Row, Verdict } from "./row.ts";
import { type Spend, sumMeasures } from "./spend.ts";

export interface Total {
  jobs: number;
  verdicts: Record<Verdict, number>;
  reused: number;
  spend: Spend;
  ms: number | null;
}

type AgentTotal = Total & Pick<Row, "backend" | "model">;

export function totalOf(jobs: readonly Row[]): Total {
  const verdicts = { verified: 0, failed: 0, error: 0, unproven: 0, missing: 0 };
  for (const { verdict } of jobs) verdicts[verdict] += 1;
  // A run was paid for once, however many jobs reused it.
  const runs = [...new Map(jobs.map((job) => [job.run ?? job, job.spend])).values()];
  const sum = (field: keyof Spend): Spend["input"] => sumMeasures(runs.map((spend) => spend[field]));
  const times = jobs.flatMap(({ ms }) => ms ?? []);
  return {
    jobs: jobs.length,
    verdicts,
    reused: jobs.filter(({ isReused }) => isReused).length,
    spend: { requests: sum("requests"), input: sum("input"), output: sum("output") },
    ms: times.length > 0 ? times.reduce((all, ms) => all + ms) : null,
  };
}

/** By back end and model, the most jobs first. */
export function totalsByAgent(jobs: readonly Row[]): AgentTotal[] {
  return largestGroups(jobs, ({ backend, model }) => `${backend} ${model}`).map((group) => ({
    ...totalOf(group),
    backend: group[0].backend,
    model: group[0].model,
  }));
}

export function largestGroups(jobs: readonly Row[], keyOf: (job: Row) => string): [Row, ...Row[]][] {
  const groups = new Map<string, [Row, ...Row[]]>();
  for (const job of jobs) {
    const group = groups.get(keyOf(job));
    if (group) group.push(job);
    else groups.set(keyOf(job), [job]);
  }
  return [...groups.values()].toSorted((a, b) => b.length - a.length);
}
