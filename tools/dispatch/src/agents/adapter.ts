import type { PinnedJob } from "@sealane/records";
import { INSIDE, type Task } from "@sealane/workspace";

/** Where an agent finds the proxy. */
export const GATEWAY_ORIGIN = `http://127.0.0.1:${INSIDE.proxyPort}`;

/** For programs that will not start without a key. The proxy drops it and adds the real one. */
export const PLACEHOLDER_KEY = "added-by-the-proxy";

/** What Sealane has to tell the model, kept apart so that the prompt arrives as it was written. */
export const NOTES_FILE = "/sealane/notes.md";

/** A CLI's own retries keep its session, so a few are worth having. Its defaults take minutes over a dead key. */
export const RETRIES_IN_SESSION = 2;

interface Briefing {
  job: PinnedJob;
  executable: string;
  prompt: Buffer;
  /** The model's name on the wire. */
  model: string | undefined;
  /** The repository's instruction file, by its path inside, if there is one that may be followed. */
  instructions: string | undefined;
  /** Whether the repository's instruction files may be followed. */
  trustsInstructions: boolean;
  hasNotes: boolean;
}

export interface Launch extends Pick<Task, "argv" | "stdin" | "env" | "files"> {
  /** Shell commands that prepare HOME. */
  prepare?: string[];
}

/** What an agent has said so far. All of it is untrusted. */
export interface Transcript {
  /** The final text. */
  text?: string | undefined;
  sessionId?: string | undefined;
  error?: string | undefined;
  /** Whether the agent has reported the end of its work. */
  ended?: boolean;
  /** An exit code that, after what was reported, is no sign of failure. */
  excusedExitCode?: number;
}

/** One line of a CLI's output. Any field may be absent or of another type. */
export type AgentEvent = Record<string, unknown>;

export interface Adapter {
  /** In order of preference. */
  instructionFiles?: string[];
  /** The repository's configuration that no flag turns off, and that is therefore hidden. */
  masks?: string[];
  /** The CLI's user configuration under HOME, which the repository's setup could have written. */
  userConfig?: string[];
  launch(briefing: Briefing): Launch;
  /** What one event adds to the transcript. Without this, stdout is the final text. */
  read?(event: AgentEvent): Transcript | undefined;
}

/** The string at a path in an event, if that is what is there. */
export function textAt(event: AgentEvent, ...path: string[]): string | undefined {
  const value = path.reduce<unknown>((parent, key) => (parent as AgentEvent | undefined)?.[key], event);
  return typeof value === "string" ? value : undefined;
}
