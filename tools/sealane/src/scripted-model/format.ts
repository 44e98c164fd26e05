interface ToolCall {
  id: string;
  name: string;
  /** Arguments, or the raw text of a free-form tool. */
  input: object | string;
}

/** The parts of a request that a scripted reply depends on. */
export interface RequestBody {
  model?: string;
  stream?: boolean;
  input?: string | { type?: string }[];
  messages?: { role?: string; content?: string | { type?: string }[] }[];
}

export type Said = string | ToolCall;

interface WireEvent {
  type?: string;
  [field: string]: unknown;
}

/** One wire format. */
export interface Format {
  /** How many tool results the conversation holds. */
  turnOf(body: RequestBody): number;
  /** The call by which this format's CLI runs a shell command. */
  shellCall(command: string, body: RequestBody): Omit<ToolCall, "id">;
  whole(said: Said, model: string): object;
  events(said: Said, model: string): (WireEvent | "[DONE]")[];
}

/** What every scripted reply claims to have cost. `input` includes `cached`. */
export const SCRIPTED_USAGE = { input: 100, cached: 40, output: 10 } as const;
