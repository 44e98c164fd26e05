import { resolve } from "node:path";
import { command, runStages, STREAM_OPTIONS, type Tool } from "@sealane/stage";
import { prePush } from "./pre-push.ts";
import { pushStage } from "./stage.ts";

const check = command({
  usage: "$0",
  summary: "Build the commit of each verified record, check it, and with --push create its branch",
  examples: [
    ["push-gate < receipts.ndjson", "Check each commit, and push nothing"],
    ["push-gate --push . < receipts.ndjson", "Create the branches in each job's own repository"],
    ["push-gate --push origin --repo clone < receipts.ndjson", "Push work that was verified on another machine"],
  ],
  options: {
    ...STREAM_OPTIONS,
    push: { type: "string", describe: "Where to push: a remote's name, an address, or ." },
    repo: { type: "string", describe: "A clone that stands in for each job's repository" },
    protect: {
      type: "string",
      array: true,
      describe: "Also refuse changes to this file; may be repeated",
    },
  },
  async run(args, session) {
    const protect = args.protect?.map((path) => resolve(path));
    return runStages([pushStage({ remote: args.push, repo: args.repo && resolve(args.repo), protect })], args, session);
  },
});

export const tool: Tool = {
  name: "push-gate",
  summary: "Lets only the verified tree leave the machine, and nothing dangerous with it.",
  commands: [check, prePush],
};
