export * from "./cache.ts";
export * from "./chain.ts";
export * from "./files.ts";
export type * from "./job-context.ts";
export * from "./lock.ts";
export * from "./objects.ts";
export * from "./runs.ts";
export * from "./scratch.ts";
export * from "./state.ts";
