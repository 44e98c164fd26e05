export * from "./source.ts";
export type * from "./trees.ts";
