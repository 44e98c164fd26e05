import { listSome, pathMatcher, type Problem } from "@sealane/records";
import type { Assignment, DispatchFields } from "../work.ts";

/** Covers the whole patch, `start_from` included, so that no path gets past the scope by way of an earlier job. */
export function checkScope(
  { job, startTree }: Assignment,
  { tree, files_changed = [], ignored }: DispatchFields,
): { violations: string[]; problem?: Problem } {
  if (job.role === "reviewer") return { violations: [] };

  const isAllowed = pathMatcher(job.write_allowed);
  const violations = files_changed.filter((path) => !isAllowed(path));
  if (violations.length > 0) {
    const message =
      `The patch changes ${listSome(violations)}, outside write_allowed. ` +
      "If that is in order, widen write_allowed and run again: the agent's work is reused.";
    return { violations, problem: { code: "scope_violation", message } };
  }
  if (tree !== startTree && tree !== job.base_tree) return { violations };

  const cause = tree === startTree ? "changed nothing" : "undid start_from and changed nothing else";
  const message =
    job.agent.backend === "patch"
      ? `The given patch ${cause}.`
      : `The agent ${cause}${ignored ? ` but ignored files: ${listSome(ignored.paths)}` : ""}. ` +
        "Its summary and log may say why. To let it try again, pass --fresh.";
  return { violations, problem: { code: "empty_patch", message } };
}
