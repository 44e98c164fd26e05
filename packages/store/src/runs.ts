import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { StageName } from "@sealane/records";
import { tidy } from "./cleanup/tidy.ts";
import type { State } from "./state.ts";

const RUN_PATTERN = /^[a-z]+-[0-9a-f-]{36}$/;

/** Names one run of one tool. It starts with the tool's last stage. */
export function newRun(stage: StageName): string {
  return `${stage}-${randomUUID()}`;
}

export function runsFolder(state: State): string {
  return join(state.root, "runs");
}

/** An end of input looks the same whether the producer finished or died. This mark tells them apart. */
export function markFinished(state: State, run: string): void {
  mkdirSync(runsFolder(state), { recursive: true });
  writeFileSync(join(runsFolder(state), run), "");
  tidy(state, runsFolder(state));
}

export function hasFinished(state: State, run: string): boolean {
  return RUN_PATTERN.test(run) && existsSync(join(runsFolder(state), run));
}
