import { setMaxListeners } from "node:events";
import { existsSync } from "node:fs";
import { constants } from "node:os";
import { resolve } from "node:path";
import { printable, SealaneError } from "@sealane/records";
import { isTracked } from "@sealane/repo";
import { State } from "@sealane/store";
import ndjson from "ndjson";
import { Stderr, type Style } from "./stderr.ts";

export interface CommonArguments {
  state?: string | undefined;
  quiet?: boolean | undefined;
}

const DEFAULT_STATE = ".sealane";
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** One run of one command: its output, its state, and the signal that tells it to stop. */
export class Session {
  readonly tool: string;
  readonly quiet: boolean;
  readonly stderr = new Stderr();
  readonly #statePath: string | undefined;
  readonly #stopper = new AbortController();
  readonly #records = ndjson.stringify();
  #state: State | undefined;
  #stoppedWith: number | undefined;

  constructor(tool: string, { state, quiet = false }: CommonArguments) {
    this.tool = tool;
    this.quiet = quiet;
    this.#statePath = state || process.env.SEALANE_STATE || undefined;
    // Every running job listens to it.
    setMaxListeners(0, this.signal);
    for (const name of SIGNALS) {
      // A second Ctrl-C ends the tool at once. Supervisors send the other signals twice as a matter of course.
      process[name === "SIGINT" ? "once" : "on"](name, () => this.#stop(name, 128 + constants.signals[name]));
    }
    process.stdout.on("error", (error) => this.#stop(`stdout (${error.message})`, 3));
  }

  get signal(): AbortSignal {
    return this.#stopper.signal;
  }

  /** The exit code, if a signal or a closed stdout stopped the command. */
  get stoppedWith(): number | undefined {
    return this.#stoppedWith;
  }

  /** Finds the state and writes nothing. Call `create()` on it before writing. */
  async state(): Promise<State> {
    const path = resolve(this.#statePath ?? DEFAULT_STATE);
    if (!this.#state && !this.#statePath && existsSync(path) && (await isTracked(path))) {
      throw new SealaneError(
        "invalid_usage",
        `git tracks ${DEFAULT_STATE}, so it belongs to the repository. Name a state with --state or SEALANE_STATE.`,
      );
    }
    return (this.#state ??= new State(path));
  }

  /** Writes one line of NDJSON, and waits until the reader has room. */
  async write(record: object): Promise<void> {
    this.#records.write(record);
    // JSON leaves some control characters raw, and stdout may be a terminal.
    await this.print(printable(this.#records.read() as string));
  }

  /** Writes to stdout as is, for a `--format` or a file. */
  print(content: string | Uint8Array): Promise<void> {
    this.stderr.clearStatus();
    return new Promise((done) => process.stdout.write(content, () => done()));
  }

  /** A hint on stderr, which `--quiet` drops. */
  note(message: string, style?: Style): void {
    if (!this.quiet) this.stderr.line(`${this.tool}: ${message}`, style);
  }

  complain(message: string): void {
    this.stderr.line(`${this.tool}: ${message}`, "red");
  }

  async close(): Promise<void> {
    await this.#state?.scratch.discarded();
    this.#state?.close();
  }

  #stop(cause: string, exitCode: number): void {
    this.#stoppedWith ??= exitCode;
    this.#stopper.abort(new SealaneError("interrupted", `Stopped by ${cause}. Run again: finished work is reused.`));
  }
}
