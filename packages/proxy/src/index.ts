export * from "./blanker.ts";
export type * from "./interface.ts";
export * from "./key.ts";
export * from "./model-list.ts";
export * from "./policy/render.ts";
export { keyHeader, targetsOf, upstreamUrl } from "./policy/routes.ts";
export { sumUsage } from "./reply/usage.ts";
export * from "./server.ts";
