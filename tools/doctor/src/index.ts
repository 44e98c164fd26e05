import { defineTool, type Tool } from "@sealane/stage";
import { Examination } from "./examine.ts";
import { examineHost } from "./host/checklist.ts";
import { HOST_OPTIONS, OPTIONS } from "./options.ts";

export const tool: Tool = defineTool("doctor", {
  summary: "Check the ledger, its anchor and every object that it binds",
  examples: [
    ["$0", "Check the state"],
    ["$0 --jobs jobs.ndjson", "Ask whether every job is verified, as it is written now"],
    ["$0 --bundle evidence.tar --key sealane.pub", "Check someone else's evidence"],
    ["$0 --host", "Start a sandbox, and look for git, agents, keys and Docker"],
  ],
  options: { ...OPTIONS, ...HOST_OPTIONS },
  run: async (args, session) => (args.host ? examineHost(args.config, session) : new Examination(args, session).run()),
});
