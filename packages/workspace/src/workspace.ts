import { openTrees } from "@sealane/repo";
import type { JobContext } from "@sealane/store";
import { type Base, newFolder, prepare, snapshotOf } from "./base.ts";
import type { Result, Task, Workspace } from "./interface.ts";
import { launch } from "./run/launch.ts";
import { captureOrSalvage } from "./run/salvage.ts";
import { bestSetupLayer, setupLayer } from "./setup/cached.ts";
import { withoutInstalled } from "./setup/installed.ts";
import { sandboxKey } from "./spec.ts";

/** Lends a job's workspace to `work`. What its runs wrote is removed afterwards, however `work` ends. */
export async function withWorkspace<Value>(
  context: JobContext,
  work: (workspace: Workspace) => Promise<Value>,
): Promise<Value> {
  const snapshot = await snapshotOf(context);
  const folder = context.state.scratch.make();
  try {
    const base = { context, snapshot, trees: await openTrees(snapshot, newFolder(folder, "trees")) };
    let runs = 0;
    return await work({
      trees: base.trees,
      environment: async () => ({
        ...(await sandboxKey(context)),
        setup: context.job.setup ?? null,
        missing: base.trees.missing,
      }),
      run: (task) => runTask(base, task, newFolder(folder, String(runs++))),
    });
  } finally {
    context.state.scratch.discard(folder);
  }
}

async function runTask(base: Base, task: Task, folder: string): Promise<Result> {
  const { context, snapshot, trees } = base;
  const { tree = trees.base.tree, setupFor, ...command } = task;
  const setup = await (setupFor ? setupLayer(base, setupFor) : bestSetupLayer(base, tree));
  const prepared = await prepare(base, tree, folder);
  const layers = setup ? [snapshot, setup.layer] : [snapshot];
  const { finished, log } = await launch(context, { ...command, layers, prepared, scratch: newFolder(folder, "run") });
  return {
    exitCode: finished.exitCode,
    timedOut: finished.timedOut,
    limit: finished.limit,
    log,
    readOutput: (name, maxBytes) => finished.readOutput(name, maxBytes),
    async capture() {
      const { changes, touched } = withoutInstalled(await finished.changes(), setup?.installed ?? [], prepared);
      const captured = await captureOrSalvage(trees, tree, changes);
      return { ...captured, ignored: [...captured.ignored, ...touched] };
    },
  };
}
