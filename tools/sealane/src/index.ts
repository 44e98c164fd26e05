import type { Tool } from "@sealane/stage";
import { checkCommand } from "./commands/check.ts";
import { demoCommand } from "./commands/demo.ts";
import { importCommand } from "./commands/import.ts";
import { initCommand } from "./commands/init.ts";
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
    importCommand,
    statusCommand,
    schemaCommand,
  ],
};
