import type { Duplex } from "node:stream";
import type { FolderChanges, SandboxSettings } from "@sealane/records";

/** Where things are inside every sandbox. */
export const INSIDE = {
  workspace: "/workspace",
  home: "/home/agent",
  /** Writable, outside the workspace, and readable by the host afterwards. */
  output: "/sealane/out",
  /** On PATH, for `files`. */
  bin: "/sealane/bin",
  proxyPort: 8750,
} as const;

/** All that decides what a sandbox can see. A probe proves one of these. */
export interface SandboxSpec {
  settings: SandboxSettings;
  /** Host paths that must be absent, even beneath a mount. */
  hidden: string[];
  /** Host files and folders of programs, mounted read-only at their own paths. */
  programs: string[];
  /** Added to the engine's own HOME and PATH. Nothing else is inherited. */
  env: Record<string, string>;
}

export interface Run {
  argv: string[];
  stdin?: Uint8Array;
  /** Lowest first. The first holds `workspace/`; the others come from `Finished.keepAsLayer`. */
  layers: string[];
  /** Applied over the layers before the command starts. The run may consume its folder. */
  prepared?: FolderChanges;
  readOnly?: boolean;
  /** Workspace paths that are shown empty (a `.json` file as `{}`) and never count as changed. */
  masks?: string[];
  /** Small read-only files, by absolute path inside. */
  files?: Record<string, { content: string | Uint8Array; executable?: boolean }>;
  /** Takes each connection to 127.0.0.1:`INSIDE.proxyPort`. Without it, nothing listens. */
  accept?(connection: Duplex): void;
  onOutput(chunk: Buffer, stream: "stdout" | "stderr"): void;
  timeoutMs: number;
  signal: AbortSignal;
  /** An empty host folder for the engine. The caller removes it when done with the result. */
  scratch: string;
}

/** Every process of the run is dead by the time this exists. */
export interface Finished {
  /** Null if the run was ended by its deadline or a limit. */
  exitCode: number | null;
  timedOut: boolean;
  /** The limit that the run hit. */
  limit?: "memory" | "processes" | "disk";
  /** Against the layers, so `prepared` counts too. */
  changes(): Promise<FolderChanges>;
  /** A plain file in `INSIDE.output`. Links and special files read as absent. */
  readOutput(name: string, maxBytes: number): Promise<Buffer | undefined>;
  /** Moves what the run did to the workspace and HOME into an empty folder, to serve as a layer. */
  keepAsLayer(folder: string): Promise<void>;
}

export interface Description {
  engine: string;
  /** The id of the image that will run, where there is one. */
  image?: string;
  workspace: "overlay" | "copy";
  /** The caps that this host enforces. */
  limits: NonNullable<SandboxSettings["limits"]>;
  /** Changes whenever the programs visible inside do. For cache keys. */
  toolchain: string;
}

/** `run` checks the live sandbox before the command starts, and throws if it is not isolated or will not start. */
export interface Sandbox {
  describe(): Promise<Description>;
  run(run: Run): Promise<Finished>;
}
