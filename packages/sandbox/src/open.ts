import { openBubblewrap } from "./bwrap/engine.ts";
import { openDocker } from "./docker/engine.ts";
import type { Sandbox, SandboxSpec } from "./interface.ts";

/** Cheap enough to call for every run: what it learns about the host or the engine is kept for the process. */
export async function openSandbox(spec: SandboxSpec): Promise<Sandbox> {
  if (spec.settings.engine !== "docker") return openBubblewrap(spec);
  return openDocker(spec, spec.settings.image ?? "");
}
