import { listSome, printable, SealaneError } from "@sealane/records";
import type { Report } from "../gather.ts";
import type { Row } from "../row.ts";
import { largestGroups } from "../totals.ts";

type Outcome = "resolved" | "unresolved" | "empty_patch" | "error" | "incomplete";

// The official harness writes no verdict for these, and so counts them as errors.
const UNJUDGED = new Set(["patch_rejected", "timeout"]);

/** The run report of the official harness, in version 2 of its schema. A job's id is its instance's. */
export function render({ jobs }: Report): string {
  refuseNamesakes(jobs);
  const idsOf = (...outcomes: Outcome[]): string[] =>
    jobs
      .filter((job) => outcomes.includes(outcomeOf(job)))
      .map(({ id }) => id)
      .toSorted();
  const ids = {
    submitted: idsOf("resolved", "unresolved", "empty_patch", "error"),
    completed: idsOf("resolved", "unresolved"),
    resolved: idsOf("resolved"),
    unresolved: idsOf("unresolved"),
    empty_patch: idsOf("empty_patch"),
    error: idsOf("error"),
  };
  const lists = Object.entries(ids);
  const report = {
    total_instances: jobs.length,
    ...Object.fromEntries(lists.map(([name, list]) => [`${name}_instances`, list.length])),
    ...Object.fromEntries(lists.map(([name, list]) => [`${name}_ids`, list])),
    incomplete_ids: idsOf("incomplete"),
    schema_version: 2,
  };
  return `${printable(JSON.stringify(report, null, 4))}\n`;
}

function outcomeOf({ verdict, cause }: Row): Outcome {
  if (!cause) return "resolved";
  if (verdict === "missing") return "incomplete";
  if (verdict !== "failed" || UNJUDGED.has(cause.code)) return "error";
  return cause.code === "empty_patch" ? "empty_patch" : "unresolved";
}

function refuseNamesakes(jobs: readonly Row[]): void {
  const repeated = largestGroups(jobs, ({ id }) => id).filter((group) => group.length > 1);
  if (repeated.length === 0) return;
  const names = listSome(repeated.map(([{ id }]) => id));
  throw new SealaneError(
    "invalid_usage",
    `More than one repository has a receipt for ${names}. Name the batch with --jobs.`,
  );
}
