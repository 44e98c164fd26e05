import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  checkGatewayChoice,
  digestOf,
  type GatewayChoice,
  jobFieldsOf,
  type PinnedJob,
  resolveRoute,
  resolveSandbox,
  type SandboxSettings,
  SealaneError,
  type WrittenJob,
} from "@sealane/records";
import { findContent, hasUncommittedChanges, type ResolvedBase } from "@sealane/repo";
import type { State } from "@sealane/store";
import type { ArgumentsOf, OptionTable } from "../cli/command.ts";
import type { Session } from "../cli/session.ts";
import { Batch } from "./batch.ts";
import { loadConfig, type LoadedConfig } from "./config.ts";
import { absolutePath } from "./paths.ts";
import { shardFilter } from "./shard.ts";
import { type Keep, readJob } from "./terms.ts";

/** The options of whichever tool comes first. */
export const PIN_OPTIONS = {
  config: { type: "string", describe: "The config file [SEALANE_CONFIG, or ./sealane.json]" },
  provider: { type: "string", describe: "The gateway for every job: native, omniroute or a name" },
  "omniroute-base-url": { type: "string", describe: "OmniRoute's endpoint [OMNIROUTE_BASE_URL]" },
  shard: { type: "string", describe: "Take only shard I of N, as in 2/8" },
} as const satisfies OptionTable;

export type PinArguments = Partial<ArgumentsOf<typeof PIN_OPTIONS>>;

interface PinSetting extends LoadedConfig {
  session: Session;
  state: State;
  keep: Keep;
  choice: GatewayChoice;
  jobsPath: string | undefined;
  isInShard: (id: string) => boolean;
}

/** Fixes all that could change under a running batch: the base, the paths, the files' contents and the config. */
export class Pinner {
  readonly #setting: PinSetting;
  readonly #batch = new Batch();
  /** By repository. */
  readonly #hints = new Map<string, Promise<void>>();

  /** With `dry`, contents are hashed and nothing is stored. */
  static async open(args: PinArguments, session: Session, jobsPath: string | undefined, dry = false): Promise<Pinner> {
    const isInShard = shardFilter(args.shard);
    const [state, loaded] = await Promise.all([session.state(), loadConfig(args.config, (hint) => session.note(hint))]);
    const choice = {
      provider: args.provider,
      omnirouteBaseUrl: args["omniroute-base-url"] ?? (process.env.OMNIROUTE_BASE_URL || undefined),
    };
    checkGatewayChoice(choice, loaded.config);
    const keep: Keep = dry ? digestOf : (content) => state.objects.put(content);
    return new Pinner({ ...loaded, session, state, keep, choice, jobsPath, isInShard });
  }

  private constructor(setting: PinSetting) {
    this.#setting = setting;
  }

  get overridesGateway(): boolean {
    return this.#setting.choice.provider !== undefined;
  }

  /** A line with no id belongs to every shard, so that none can miss it. */
  takes({ id }: Record<string, unknown>): boolean {
    return typeof id !== "string" || this.#setting.isInShard(id);
  }

  async pin(value: Record<string, unknown>, line: number): Promise<PinnedJob> {
    const { config, choice, keep, state, jobsPath, path: configPath } = this.#setting;
    const { job, terms, patch, hiddenTests } = readJob(value, keep);
    this.#batch.claimId(job.id, line);
    if (job.start_from && !state.objects.has(job.start_from)) {
      throw new SealaneError(
        "invalid_input",
        "start_from: the state has no such patch. Use a record's dispatch.patch.",
      );
    }
    const { gateway, ...models } = resolveRoute(job.agent, config, choice);
    const base = await this.#batch.baseOf(absolutePath(job.repo), job.base);
    if (job.base === "HEAD") this.#hintAtUncommitted(base.repo);
    if (hiddenTests?.length) await refuseVisible(hiddenTests, base);

    const written = withAbsolutePaths(value, base);
    if (choice.provider && gateway) written.agent.gateway = choice.provider;
    const { tier: _tier, gateway: _gateway, patch_file: _patchFile, ...agent } = job.agent;
    return {
      kind: "job",
      ...terms,
      written,
      repo: base.repo,
      base: base.commit,
      base_tree: base.tree,
      agent: { ...agent, ...models, patch },
      gateway,
      deny_models: config.deny_models,
      branch: job.branch ?? `sealane/${job.id}`,
      commit: job.commit,
      timeout_s: job.timeout_s,
      budget: job.budget,
      sandbox: layOver(config.sandbox, written.sandbox),
      push: config.push,
      private_paths: [jobsPath, configPath, written.verify?.test_patch_file].filter((path) => path !== undefined),
    };
  }

  /** Waits for the hints that are worked out beside the jobs. */
  async close(): Promise<void> {
    await Promise.all(this.#hints.values());
  }

  #hintAtUncommitted(repo: string): void {
    const { session, jobsPath, path: configPath } = this.#setting;
    if (session.quiet || this.#hints.has(repo)) return;
    // Records, also those that this very command is writing, are no work that a job could miss.
    const isOwn = (path: string): boolean =>
      path.endsWith(".ndjson") || [jobsPath, configPath].includes(join(repo, path));
    const hint = hasUncommittedChanges(repo, isOwn).then(
      (hasSome) => void (hasSome && session.note(`${repo} has uncommitted changes. Jobs do not see them.`)),
      () => undefined,
    );
    this.#hints.set(repo, hint);
  }
}

async function refuseVisible(hiddenTests: Buffer, base: ResolvedBase): Promise<void> {
  const path = await findContent(base, hiddenTests);
  if (path === undefined) return;
  throw new SealaneError(
    "invalid_input",
    `verify.test_patch: the base holds these hidden tests as ${path}, where the agent could read them. Keep the file out of git.`,
  );
}

function withAbsolutePaths(value: object, base: ResolvedBase): WrittenJob {
  const { meta: _meta, ...fields } = jobFieldsOf(value);
  const job = { ...structuredClone(fields), repo: base.repo, base: base.commit } as WrittenJob;
  job.prompt_file &&= absolutePath(job.prompt_file);
  job.agent.patch_file &&= absolutePath(job.agent.patch_file);
  if (job.verify) job.verify.test_patch_file &&= absolutePath(job.verify.test_patch_file);
  if (job.sandbox) job.sandbox.mounts &&= job.sandbox.mounts.map((mount) => absolutePath(mount));
  return job;
}

function layOver(config: SandboxSettings, job: SandboxSettings = {}): SandboxSettings {
  const settings = resolveSandbox(config, job);
  const missing = settings.mounts?.find((mount) => !existsSync(mount));
  if (missing) throw new SealaneError("invalid_input", `sandbox.mounts: ${missing} does not exist.`);
  return settings;
}
