import { keepChange } from "../result/change.ts";
import type { Assignment, Work } from "../work.ts";

/** The `patch` back end. Nothing runs, so it needs no sandbox. */
export async function applyGivenPatch(assignment: Assignment): Promise<Work> {
  const { job, state, workspace, startTree } = assignment;
  const tree = job.agent.patch ? await workspace.trees.apply(startTree, state.objects.get(job.agent.patch)) : startTree;
  const { fields, problem } = await keepChange(assignment, { tree, ignored: [] });
  const log = state.objects.put("");
  return {
    fields: { ...fields, log, summary: null, exit_code: null, usage: null, traffic: "none", denied: [], attempts: [] },
    problem,
  };
}
