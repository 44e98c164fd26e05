import { command, runStages, STREAM_OPTIONS, type Tool } from "@sealane/stage";
import { cat } from "./commands/cat.ts";
import { key } from "./commands/key.ts";
import { receiptStage } from "./stage.ts";

export { receiptStage };

const summary = "Record each job, passed or not, in the signed ledger";

export const tool: Tool = {
  name: "receipt",
  summary,
  commands: [
    command({
      usage: "$0",
      summary,
      examples: [["grade < dispatched.ndjson | $0", "Give each graded record its receipt"]],
      options: STREAM_OPTIONS,
      run: (args, session) => runStages([receiptStage()], args, session),
    }),
    cat,
    key,
  ],
};
