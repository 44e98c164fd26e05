import { isAbsolute, relative } from "node:path";
import { listSome, type PinnedJob, type Problem, SealaneError } from "@sealane/records";
import { borrowTrees, resolveBase, type Trees } from "@sealane/repo";
import { type JobContext, Ledger, type State } from "@sealane/store";
import { type BaseFacts, factsOfBase } from "./base/facts.ts";
import { KeyRing } from "./held-keys.ts";
import type { Finding } from "./rules/finding.ts";
import { inspect } from "./rules/inspect.ts";
import { loadScanner, type Scanner } from "./rules/secret-patterns.ts";
import { SecretSearch } from "./rules/secrets.ts";

/** A base in a repository on this machine. */
export interface OpenBase {
  repo: string;
  facts: BaseFacts;
  /** Keeps what is fetched from remotes. */
  fetched: Trees;
}

export interface Inspection {
  findings: Finding[];
  problem: Problem | undefined;
  secrets: SecretSearch;
  missingKeys: string[];
}

const BASES_KEPT = 8;
const FINDINGS_KEPT = 1000;

/** The checks that the stage and the hook share, and what they remember from one job to the next. */
export class Gate {
  readonly ledger: Ledger;
  readonly #state: State;
  readonly #protectedFiles: readonly string[];
  readonly #keys = new KeyRing();
  readonly #bases = new Map<string, Promise<OpenBase>>();
  #scanner: Promise<Scanner> | undefined;

  constructor(state: State, protectedFiles: readonly string[] = []) {
    this.#protectedFiles = protectedFiles;
    this.#state = state;
    this.ledger = new Ledger(state);
  }

  openBase(job: PinnedJob, repo: string): Promise<OpenBase> {
    const key = `${repo}\0${job.base}`;
    const base = this.#bases.get(key) ?? this.#open(job, repo);
    this.#bases.set(key, base);
    for (const old of [...this.#bases.keys()].slice(0, -BASES_KEPT)) this.#bases.delete(old);
    return base;
  }

  async inspect(
    { job, state, signal }: Pick<JobContext, "job" | "state" | "signal">,
    { repo, facts }: OpenBase,
    commit: { trees: Trees; tree: string; commitObject: string },
  ): Promise<Inspection> {
    const { keys, missing } = await this.#keys.keysOf(job, signal);
    const secrets = new SecretSearch(await (this.#scanner ??= loadScanner()), keys);
    const base = { ...facts, paths: new Map([...facts.paths, ...ownPaths(job, repo, state, this.#protectedFiles)]) };
    const findings = await inspect({ ...commit, base, settings: job.push, secrets }, { state, signal });
    const problem = refusalOf(findings);
    return { findings: findings.slice(0, FINDINGS_KEPT), problem, secrets, missingKeys: missing };
  }

  async #open(job: PinnedJob, repo: string): Promise<OpenBase> {
    const base = await resolveBase(repo, job.base).catch((error: unknown) => {
      if (!(error instanceof SealaneError) || error.code !== "invalid_input") throw error;
      const message = `${repo} is no repository with the base ${job.base}. Name a clone that has it with --repo.`;
      throw new SealaneError("repo_missing", message);
    });
    const fetched = await borrowTrees(base, this.#state.scratch.make());
    return { repo: base.repo, facts: await factsOfBase(fetched), fetched };
  }
}

/** The job file, the config, the hidden tests and the state, where they lie within the repository. */
function ownPaths(job: PinnedJob, repo: string, state: State, named: readonly string[]): [string, string][] {
  return [
    ...[...job.private_paths, ...named].map((path) => relative(job.repo, path)),
    ...named.map((path) => relative(repo, path)),
    `${relative(repo, state.root)}/**`,
  ]
    .filter((path) => !path.startsWith("../") && !isAbsolute(path))
    .map((path) => [path, "is one of Sealane's own files"]);
}

function refusalOf(findings: readonly Finding[]): Problem | undefined {
  const [first] = findings;
  if (!first) return undefined;
  const places = findings.map(({ rule, path, line }) => `${path}${line ? `:${line}` : ""} (${rule})`);
  return { code: "push_refused", message: `${listSome(places)}. ${first.message}` };
}
