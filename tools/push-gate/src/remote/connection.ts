import { SealaneError } from "@sealane/records";
import { type GitResult, tryGit } from "@sealane/repo";
import { type Address, scrub } from "./address.ts";

export interface RemoteRefs {
  /** Branches and tags, by full name. */
  tips: Map<string, string>;
  /** The branch that the remote's HEAD names, if it names one that exists. */
  head: string | undefined;
}

type GitEnv = Record<string, string>;

const TRANSPORT_ENV = {
  GIT_ALLOW_PROTOCOL: "file:ssh:https:http",
  SSH_ASKPASS: "",
  SSH_ASKPASS_REQUIRE: "never",
  GCM_INTERACTIVE: "never",
};

// The default would run git inside each repository whose objects are borrowed.
const TRANSPORT_CONFIG = { "core.alternateRefsCommand": "true" };

// Over a path, the far end runs on this machine, under a config and hooks that may be the repository's.
const INERT_FAR_END = [
  "GIT_ALLOW_PROTOCOL= git",
  "core.hooksPath=/dev/null",
  "core.fsmonitor=false",
  "core.alternateRefsCommand=true",
  "receive.autogc=false",
  "receive.denyCurrentBranch=refuse",
].join(" -c ");

/** One job's talk with a remote, under one deadline. Each call takes the private repository in which git runs. */
export class Connection {
  readonly address: Address;
  readonly #timeoutS: number;
  readonly #deadline: number;
  readonly #signal: AbortSignal;

  constructor(address: Address, timeoutS: number, signal: AbortSignal) {
    this.address = address;
    this.#timeoutS = timeoutS;
    this.#deadline = performance.now() + timeoutS * 1000;
    this.#signal = signal;
  }

  async list(env: GitEnv): Promise<RemoteRefs> {
    const result = await this.#git(["ls-remote", "--symref"], ["HEAD", "refs/heads/*", "refs/tags/*"], env);
    if (result.exitCode !== 0) throw this.failure(result);
    const text = result.stdout.toString();
    const refs = [...text.matchAll(/^([\da-f]+)\t(refs\/(?:heads|tags)\/.*)$/gm)];
    return {
      tips: new Map(refs.map(([, oid = "", name = ""]) => [name, oid])),
      head: /^ref: (.*)\tHEAD$/m.exec(text)?.[1],
    };
  }

  /** Brings the objects, and writes no ref. */
  async fetch(refs: readonly string[], env: GitEnv): Promise<void> {
    const flags = ["--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--stdin"];
    const result = await this.#git(["fetch", ...flags], [], env, refs.map((ref) => `${ref}\n`).join(""));
    if (result.exitCode !== 0) throw this.failure(result);
  }

  /** The empty lease has the remote create the branch only if it does not exist, so nothing is ever overwritten. */
  create(ref: string, commit: string, env: GitEnv): Promise<GitResult> {
    const flags = ["--no-verify", "--no-follow-tags", "--no-signed", "--recurse-submodules=no"];
    return this.#git(["push", ...flags, `--force-with-lease=${ref}:`], [`${commit}:${ref}`], env);
  }

  failure({ timedOut, stderr }: GitResult): SealaneError {
    const message = timedOut
      ? `${this.address.shown} did not finish within ${this.#timeoutS} s. Run again, or raise push.timeout_s.`
      : `${this.address.shown}: ${scrub(stderr, this.address).replace(/\s*\n/g, "\n")}\nOnly your global git config and SSH set-up apply, and nothing may prompt.`;
    return new SealaneError("push_failed", message);
  }

  #git(command: string[], refs: string[], env: GitEnv, input?: string): Promise<GitResult> {
    const service = command[0] === "push" ? "receive-pack" : "upload-pack";
    const farEnd = this.address.isLocal ? [`--${service}=${INERT_FAR_END} ${service}`] : [];
    return tryGit([...command, ...farEnd, "--", this.address.url, ...refs], {
      asOperator: true,
      env: { ...env, ...TRANSPORT_ENV },
      config: TRANSPORT_CONFIG,
      input: input === undefined ? undefined : Buffer.from(input),
      timeoutMs: Math.max(1, Math.ceil(this.#deadline - performance.now())),
      signal: this.#signal,
    });
  }
}
