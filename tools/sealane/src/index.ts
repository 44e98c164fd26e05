import type { Tool } from "@sealane/stage";
import { checkCommand } from "./commands/check.ts";
import { demoCommand } from "./commands/demo.ts";
import { gcCommand } from "./commands/gc.ts";
import { importCommand } from "./commands/import.ts";
import { initCommand } from "./commands/init.ts";
import { logsCommand } from "./commands/logs.ts";
import { runCommand } from "./commands/run.ts";
import { schemaCommand } from "./commands/schema.ts";
import { statusCommand } from "./commands/status.ts";

export const tool: Tool = {
  name: "sealane",
  summary: "Runs coding agents that you do not trust, and keeps only the work that it can prove.",
  commands: [
    // One a line, in the order of the help.
    demoCommand,
    initCommand,
    checkCommand,
    runCommand,
    importCommand,
    statusCommand,
    logsCommand,
    gcCommand,
    schemaCommand,
  ],
  tools: {
    "proxy-render": () => import("@sealane/proxy-render"),
    netprobe: () => import("@sealane/netprobe"),
    "g5-gate": () => import("@sealane/g5-gate"),
    dispatch: () => import("@sealane/dispatch"),
    grade: () => import("@sealane/grade"),
    receipt: () => import("@sealane/receipt"),
    "push-gate": () => import("@sealane/push-gate"),
    doctor: () => import("@sealane/doctor"),
  },
};
