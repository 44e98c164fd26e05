import { openBubblewrap } from "./bwrap/engine.ts";
import type { Sandbox, SandboxSpec } from "./interface.ts";

export async function openSandbox(spec: SandboxSpec): Promise<Sandbox> {
  return openBubblewrap(spec);
}
