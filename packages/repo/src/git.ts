import { clip, hostPath, killQuietly, LIMITS, SealaneError } from "@sealane/records";
import { execa } from "execa";

export interface GitOptions {
  cwd?: string;
  env?: Record<string, string>;
  /** Settings that outrank every config file. */
  config?: Record<string, string>;
  input?: Uint8Array;
  timeoutMs?: number;
  signal?: AbortSignal;
  /** The most output to accept. */
  maxBytes?: number;
  /** Keeps the operator's own git config, credentials and transports. Without it, no remote can be reached. */
  asOperator?: boolean;
}

export interface GitResult {
  /** Undefined if git did not start or was ended. */
  exitCode: number | undefined;
  stdout: Buffer;
  /** What git said, or why it could say nothing. */
  stderr: string;
  timedOut: boolean;
  tooLarge: boolean;
}

const DEADLINE_MS = 15 * 60 * 1000;

const INERT_CONFIG = {
  "core.hooksPath": "/dev/null",
  "core.fsmonitor": "false",
  "core.commitGraph": "false",
  "gc.auto": "0",
  "maintenance.auto": "false",
  "advice.graftFileDeprecated": "false",
};

const INERT_ENV = {
  LC_ALL: "C",
  GIT_NO_REPLACE_OBJECTS: "1",
  GIT_GRAFT_FILE: "/dev/null",
  GIT_NO_LAZY_FETCH: "1",
  GIT_OPTIONAL_LOCKS: "0",
  GIT_TERMINAL_PROMPT: "0",
};

// An empty list of protocols also stops the lazy fetches of a git that predates GIT_NO_LAZY_FETCH.
const ALONE_ENV = {
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_ATTR_NOSYSTEM: "1",
  GIT_ALLOW_PROTOCOL: "",
};

// Any other GIT_ variable may come from a hook that is running us, and point at its repository.
const OPERATOR_VARIABLE = /^(?!GIT_)|^GIT_(SSH|SSL_|PROXY_|HTTP_|ASKPASS$|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM|KEY_|VALUE_))/;

function environmentOf({ env, config, asOperator }: GitOptions): NodeJS.ProcessEnv {
  const inherited = asOperator
    ? Object.fromEntries(Object.entries(process.env).filter(([name]) => OPERATOR_VARIABLE.test(name)))
    : ALONE_ENV;
  const settings = Object.entries({ ...INERT_CONFIG, ...config });
  // CI often passes credentials as numbered settings. Ours come after them, and so win.
  const first = (asOperator && Number(process.env.GIT_CONFIG_COUNT)) || 0;
  const numbered = settings.flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${first + index}`, key],
    [`GIT_CONFIG_VALUE_${first + index}`, value],
  ]);
  return {
    ...inherited,
    PATH: hostPath(),
    ...INERT_ENV,
    GIT_CONFIG_COUNT: `${first + settings.length}`,
    ...Object.fromEntries(numbered),
    ...env,
  };
}

/** Runs git without hooks, monitors, replacements or inherited settings, and reports how it ended. */
export async function tryGit(args: readonly string[], options: GitOptions = {}): Promise<GitResult> {
  options.signal?.throwIfAborted();
  const subprocess = execa("git", args, {
    cwd: options.cwd ?? "/",
    env: environmentOf(options),
    extendEnv: false,
    ...(options.input ? { input: options.input } : { stdin: "ignore" }),
    encoding: "buffer",
    stripFinalNewline: false,
    maxBuffer: options.maxBytes ?? LIMITS.objectBytes,
    // Without a terminal ssh cannot prompt, and in a group of its own it can be ended along with git.
    detached: options.asOperator === true,
    reject: false,
  });
  let timedOut = false;
  const end = (): void =>
    options.asOperator && subprocess.pid ? killQuietly(-subprocess.pid) : void subprocess.kill("SIGKILL");
  const deadline = setTimeout(() => {
    timedOut = true;
    end();
  }, options.timeoutMs ?? DEADLINE_MS);
  options.signal?.addEventListener("abort", end);
  const result = await subprocess;
  clearTimeout(deadline);
  options.signal?.removeEventListener("abort", end);
  options.signal?.throwIfAborted();
  const bytes = (output: Uint8Array = new Uint8Array()): Buffer =>
    Buffer.from(output.buffer, output.byteOffset, output.length);
  const silence =
    result.code === "ENOENT"
      ? "git was not found. Install it, and put it on PATH, outside any repository."
      : result.shortMessage;
  return {
    exitCode: result.isMaxBuffer ? undefined : result.exitCode,
    stdout: bytes(result.stdout),
    stderr: clip(
      bytes(result.stderr).toString().trim() || (timedOut ? "it did not finish in time" : (silence ?? "")),
      2000,
    ),
    timedOut,
    tooLarge: result.isMaxBuffer,
  };
}

export function gitFailure(args: readonly string[], { stderr }: GitResult): SealaneError {
  return new SealaneError("git_failed", `git ${args[0]} failed: ${stderr}`);
}

/** As `tryGit`, but gives stdout or throws `git_failed`. */
export async function runGit(args: readonly string[], options?: GitOptions): Promise<Buffer> {
  const result = await tryGit(args, options);
  if (result.exitCode !== 0) throw gitFailure(args, result);
  return result.stdout;
}
