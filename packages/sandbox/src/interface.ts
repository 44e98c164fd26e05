import type { Duplex } from "node:stream";
import { type FolderChanges, PROXY_PORT, type SandboxSettings } from "@sealane/records";

/** Where things are inside every sandbox. */
export const INSIDE = {
  workspace: "/workspace",
  home: "/home/agent",
  /** Writable, outside the workspace, and readable by the host afterwards. */
  output: "/sealane/out",
  /** On PATH, for `files`. */
  bin: "/sealane/bin",
  /** A Node runtime, present whatever the image holds. Its folder comes last on PATH. */
  node: "/sealane/runtime/node",
  proxyPort: PROXY_PORT,
} as const;

/** All that decides what a sandbox can see. A probe proves one of these. */
export interface SandboxSpec {
  settings: SandboxSettings;
  /** Host paths that must be absent, even beneath a mount. */
  hidden: string[];
  /** Host files and folders of programs, mounted read-only at their own paths. */
  programs: string[];
  /** Added to the engine's own variables and to `settings.env`. Nothing is inherited. */
  env: Record<string, string>;
}

export interface Run {
  argv: string[];
  stdin?: Uint8Array;
  /** Lowest first. The first holds `workspace/`; the others come from `Finished.keepAsLayer`. */
  layers: string[];
  /** Applied over the layers before the command starts. */
  prepared?: FolderChanges;
  readOnly?: boolean;
  /** Workspace paths that are shown empty (a `.json` file as `{}`) and never count as changed. */
  masks?: string[];
  /** Small read-only files, by absolute path inside, under /sealane or `INSIDE.home`. */
  files?: Record<string, { content: string | Uint8Array; executable?: boolean }>;
  /** Takes each connection to 127.0.0.1:`INSIDE.proxyPort`. Without it, nothing listens. */
  accept?(connection: Duplex): void;
  onOutput(chunk: Buffer, stream: "stdout" | "stderr"): void;
  timeoutMs: number;
  /** Ends the run, which then throws the signal's reason. */
  signal: AbortSignal;
  /** Ends the run as the deadline does, so that its work can still be read. Given this, `signal` does so too. */
  stop?: AbortSignal;
  /** All that the caller will read. An engine that has to fetch results may leave the rest behind. */
  wants?: "output" | "changes";
  /** Starts the command even if the live check fails. For the probe, which reports the fault itself. */
  unchecked?: boolean;
  /** An empty host folder for the engine. The caller removes it when done with the result. */
  scratch: string;
}

export type Limit = "memory" | "processes" | "disk";

/** Every process of the run is dead by the time this exists. */
export interface Finished {
  /** Null if the run was stopped, passed its deadline or hit a limit. */
  exitCode: number | null;
  timedOut: boolean;
  /** The limit that the run hit. */
  limit?: Limit;
  /** Against the layers, so `prepared` counts too. */
  changes(): Promise<FolderChanges>;
  /** The first `maxBytes` of a plain file in `INSIDE.output`. Links and special files read as absent. */
  readOutput(name: string, maxBytes: number): Promise<Buffer | undefined>;
  /** Moves what the run wrote into an empty folder, as plain `workspace/` and `home/`. A layer removes nothing. */
  keepAsLayer(folder: string): Promise<void>;
}

export interface Description {
  engine: string;
  /** The id of the image that will run, where there is one. */
  image?: string;
  /** Turns to "copy" once a run has found that the host or the state cannot do an overlay. */
  workspace: "overlay" | "copy";
  /** The caps that this host enforces. */
  limits: NonNullable<SandboxSettings["limits"]>;
  /** Changes whenever the programs visible inside do. For cache keys. It is worked out when read. */
  readonly toolchain: string;
}

/** `run` checks the live sandbox before the command starts, and throws if it is not isolated or will not start. */
export interface Sandbox {
  describe(): Promise<Description>;
  run(run: Run): Promise<Finished>;
}
