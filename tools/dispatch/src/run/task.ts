import { isWithin, type PinnedJob, SealaneError, wireModel } from "@sealane/records";
import { INSIDE, proxyEnvironment, type Task } from "@sealane/workspace";
import { type Adapter, NOTES_FILE } from "../agents/adapter.ts";
import { programOf } from "../agents/index.ts";
import type { Assignment } from "../work.ts";
import { adviseCommand } from "./advise.ts";
import { notesFor } from "./notes.ts";

const INSTRUCTION_FILE = /(^|\/)(AGENTS|CLAUDE)(\.\w+)?\.md$/;

/** All of an agent's run that is the same in every attempt. */
export async function taskFor(assignment: Assignment, adapter: Adapter): Promise<Omit<Task, "timeoutMs">> {
  const { job, state, blocks, startTree } = assignment;
  const program = programOf(job.agent.backend);
  const notes = notesFor(job);
  const advise = adviseCommand(blocks.proxy);
  const present = await presentOf(assignment, [...(adapter.instructionFiles ?? []), ...(adapter.masks ?? [])]);
  const trustsInstructions = !(await reviewsOwnInstructions(assignment));
  const instructions = trustsInstructions ? adapter.instructionFiles?.find((path) => present.has(path)) : undefined;

  const launch = adapter.launch({
    job,
    executable: program?.executable ?? "",
    prompt: job.prompt ? state.objects.get(job.prompt) : Buffer.alloc(0),
    model: wireModel(job),
    instructions: instructions && `${INSIDE.workspace}/${instructions}`,
    trustsInstructions,
    hasNotes: notes !== "",
  });
  const stale = job.setup ? (adapter.userConfig ?? []) : [];
  const steps = [...stale.map((path) => `rm -rf ~/${path}`), ...(launch.prepare ?? [])];
  return {
    argv: steps.length > 0 ? ["sh", "-ec", [...steps, 'exec "$@"'].join("\n"), "sh", ...launch.argv] : launch.argv,
    stdin: launch.stdin,
    tree: startTree,
    wants: job.role === "worker" ? "changes" : "output",
    readOnly: job.role === "reviewer",
    // Setup may have made what the tree lacks.
    masks: adapter.masks?.filter((path) => job.setup || present.has(path)),
    programs: program?.programs,
    env: {
      // In a repository that does not ignore them, running the tests would put .pyc files in the patch.
      PYTHONDONTWRITEBYTECODE: job.sandbox.env?.PYTHONDONTWRITEBYTECODE ?? "1",
      ...passedValues(job),
      ...(blocks.proxy.tunnel.length > 0 && proxyEnvironment(blocks.proxy.tunnel)),
      ...launch.env,
    },
    files: { ...launch.files, ...advise, ...(notes && { [NOTES_FILE]: { content: `${notes}\n` } }) },
  };
}

export function passedValues({ agent }: PinnedJob): Record<string, string> {
  const entries = agent.env.map((name) => {
    const value = process.env[name];
    if (value !== undefined) return [name, value];
    throw new SealaneError(
      "missing_key",
      `agent.env: ${name} is not set. Export it to dispatch, or take it off the list.`,
    );
  });
  return Object.fromEntries(entries) as Record<string, string>;
}

async function presentOf({ workspace, startTree }: Assignment, paths: string[]): Promise<Set<string>> {
  const entries = paths.length > 0 ? await workspace.trees.list(startTree, paths) : [];
  return new Set(paths.filter((path) => entries.some((entry) => isWithin(entry.path, path))));
}

// Else a worker could tell its reviewer to approve.
async function reviewsOwnInstructions({ job, workspace, startTree, note }: Assignment): Promise<boolean> {
  if (job.role !== "reviewer") return false;
  const changes = await workspace.trees.changes(job.base_tree, startTree);
  const changed = changes.find(({ path }) => INSTRUCTION_FILE.test(path));
  if (changed) note(`The patch changes ${changed.path}, so its reviewer gets no instruction file.`);
  return changed !== undefined;
}
