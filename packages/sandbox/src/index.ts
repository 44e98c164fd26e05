export * from "./interface.ts";
export { locateDocker } from "./docker/locate.ts";
export { hiddenPaths } from "./host/exposure.ts";
export { networkFaults } from "./isolation.ts";
export { limitProblem } from "./limits.ts";
export { openSandbox } from "./open.ts";
