export * from "./interface.ts";
export { limitProblem } from "./limits.ts";
export { openSandbox } from "./open.ts";
