export * from "./agent-program.ts";
export type * from "./interface.ts";
