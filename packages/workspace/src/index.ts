export { INSIDE, limitProblem } from "@sealane/sandbox";
export * from "./agent-program.ts";
export type * from "./interface.ts";
export * from "./proxy-environment.ts";
export { launch } from "./run/launch.ts";
export { bootId, describeSandbox, sandboxDigest, sandboxSpec } from "./spec.ts";
export * from "./workspace.ts";
