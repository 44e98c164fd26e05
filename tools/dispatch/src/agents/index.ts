import type { BackendName } from "@sealane/records";
import { type AgentProgram, findAgentProgram } from "@sealane/workspace";
import type { Adapter } from "./adapter.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { command } from "./command.ts";
import { devin } from "./devin.ts";
import { opencode } from "./opencode.ts";

export type AgentName = Exclude<BackendName, "patch">;

export const ADAPTERS: Record<AgentName, Adapter> = { codex, claude, opencode, devin, command };

/** The CLI of a back end that has one. */
export function programOf(backend: BackendName): AgentProgram | undefined {
  return backend === "command" || backend === "patch" ? undefined : findAgentProgram(backend);
}
