import { type Fields, type Problem, SealaneError } from "@sealane/records";
import type { StageInput } from "@sealane/stage";
import type { Workspace } from "@sealane/workspace";

export type DispatchInput = StageInput<"dispatch">;

export type DispatchFields = Partial<Fields<"dispatch">>;

/** A job, with the place and the tree from which its agent starts. */
export interface Assignment extends DispatchInput {
  workspace: Workspace;
  /** The base, with `start_from` applied. */
  startTree: string;
}

/** What an agent did. It owes nothing to `write_allowed` or `verify`, so it can serve again when they change. */
export interface Work {
  fields: DispatchFields;
  problem?: Problem | undefined;
}

export async function assign(input: DispatchInput, workspace: Workspace): Promise<Assignment> {
  const { job, state } = input;
  if (!job.start_from) return { ...input, workspace, startTree: job.base_tree };
  try {
    const startTree = await workspace.trees.apply(job.base_tree, state.objects.get(job.start_from));
    return { ...input, workspace, startTree };
  } catch (error) {
    if (!(error instanceof SealaneError) || error.code !== "patch_rejected") throw error;
    throw new SealaneError(error.code, `start_from: ${error.message} Give this job the base of the job that made it.`);
  }
}
