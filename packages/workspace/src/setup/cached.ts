import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { problemOf, type Setup } from "@sealane/records";
import { type Base, newFolder } from "../base.ts";
import { sandboxKey } from "../spec.ts";
import { changedInput } from "./inputs.ts";
import { install } from "./install.ts";

export interface SetupLayer {
  layer: string;
  /** The topmost paths that setup added to the workspace. */
  installed: string[];
}

/** The cached result of the job's setup, as `tree` would have it. */
export async function setupLayer(base: Base, tree: string): Promise<SetupLayer | undefined> {
  const { context, trees } = base;
  const { setup } = context.job;
  if (!setup) return undefined;

  let entry = await entryFor(base, setup, trees.base.tree);
  if (tree !== trees.base.tree) {
    const changed = changedInput(setup, readList(entry, "read"), await trees.changes(trees.base.tree, tree));
    if (changed) entry = await entryFor(base, setup, tree, changed);
  }
  return { layer: join(entry, "layer"), installed: readList(entry, "installed") ?? [] };
}

/** The layer for `tree`, or else the base's, so that an agent can start on a patch that broke setup and repair it. */
export async function bestSetupLayer(base: Base, tree: string): Promise<SetupLayer | undefined> {
  const ofBase = await setupLayer(base, base.trees.base.tree);
  if (!ofBase || tree === base.trees.base.tree) return ofBase;
  return setupLayer(base, tree).catch((error: unknown) => {
    if (!["setup_broken", "setup_failed"].includes(problemOf(error).code)) throw error;
    base.context.note("setup fails with the starting patch, so the agent gets the base's dependencies");
    return ofBase;
  });
}

// Keyed on the whole tree: setup runs that tree's code, and what one patch made must not lie under another.
async function entryFor(base: Base, setup: Setup, tree: string, changed?: string): Promise<string> {
  const { job, state, fresh, signal } = base.context;
  const { timeout_s: _timeout, ...terms } = setup;
  const inputs = {
    repo: job.repo,
    base: job.base,
    missing: base.trees.missing,
    tree,
    terms,
    ...(await sandboxKey(base.context)),
  };

  // A published folder never changes, so --fresh starts a new edition of it, once for the whole batch.
  const { value: edition } = await state.cache.value({ kind: "setup-edition", inputs }, async () => Date.now(), {
    usable: (madeAt) => !fresh || madeAt >= performance.timeOrigin,
    signal,
  });
  const build = async (folder: string): Promise<void> => {
    base.context.note(changed ? `running setup again, since it depends on ${changed}` : "running setup");
    const lists = await install(base, { setup, tree, changed, layer: newFolder(folder, "layer") });
    for (const [name, list] of Object.entries(lists)) writeFileSync(join(folder, name), JSON.stringify(list));
  };
  return state.cache.folder({ kind: "setup", inputs: { ...inputs, edition } }, build, signal);
}

function readList(entry: string, name: "read" | "installed"): string[] | null {
  return JSON.parse(readFileSync(join(entry, name), "utf8")) as string[] | null;
}
