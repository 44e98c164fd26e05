import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  type BackendName,
  canonicalJson,
  type Digest,
  digestOf,
  hexOf,
  type PinnedJob,
  type Usage,
} from "@sealane/records";
import { writeAtomically } from "./files.ts";
import type { State } from "./state.ts";

export interface Author {
  backend: BackendName;
  /** `unknown` where a model may have worked unseen, and `none` where the job could reach none. */
  model: { name: string } | "unknown" | "none";
}

/** Notes who made a patch, and whatever it builds on, so that the gate can tell a reviewer from its own family. */
export function recordAuthor(state: State, patch: Digest, job: PinnedJob, usage: Usage | null): void {
  const startedFrom = job.start_from
    ? (authorsOf(state, job.start_from) ?? [{ backend: "patch", model: "unknown" }])
    : [];
  const applied = job.agent.patch ? (authorsOf(state, job.agent.patch) ?? []) : [];
  const folder = folderOf(state, patch);
  mkdirSync(folder, { recursive: true });
  // One file an author, so that jobs which make the same patch at once lose none.
  for (const author of [...startedFrom, ...applied, ...authorsOfRun(job, usage)].map(canonicalJson)) {
    const path = join(folder, hexOf(digestOf(author)));
    if (!existsSync(path)) writeAtomically(path, author, state.scratch.path);
  }
}

/** Undefined if the state does not know, as for a patch that came in a bundle. */
export function authorsOf(state: State, patch: Digest): Author[] | undefined {
  const folder = folderOf(state, patch);
  try {
    const authors = readdirSync(folder).map((name) => JSON.parse(readFileSync(join(folder, name), "utf8")) as Author);
    return authors.length > 0 ? authors : undefined;
  } catch {
    return undefined;
  }
}

/** The model behind a job, as far as the job itself tells. */
export function unmeteredAuthor({ agent: { backend, model, egress }, gateway }: PinnedJob): Author {
  if (model) return { backend, model: { name: model } };
  const isModelFree = backend === "patch" || (backend === "command" && !gateway && egress.length === 0);
  return { backend, model: isModelFree ? "none" : "unknown" };
}

function authorsOfRun(job: PinnedJob, usage: Usage | null): Author[] {
  const metered = Object.keys(usage?.by_model ?? {}).map((name) => ({ backend: job.agent.backend, model: { name } }));
  return metered.length > 0 ? metered : [unmeteredAuthor(job)];
}

function folderOf(state: State, patch: Digest): string {
  return join(state.root, "authors", hexOf(patch));
}
