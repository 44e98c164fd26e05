import { defineTool, runStages, STREAM_OPTIONS, type Tool } from "@sealane/stage";
import { cat } from "./commands/cat.ts";
import { close } from "./commands/close.ts";
import { exportEvidence } from "./commands/export.ts";
import { importBundles } from "./commands/import.ts";
import { key } from "./commands/key.ts";
import { reanchor } from "./commands/reanchor.ts";
import { records } from "./commands/records.ts";
import { report } from "./report/command.ts";
import { receiptStage } from "./stage.ts";

const subcommands = [report, cat, records, close, exportEvidence, importBundles, key, reanchor];

export const tool: Tool = defineTool(
  "receipt",
  {
    summary: "Record each job, passed or not, in the signed ledger",
    examples: [["grade < dispatched.ndjson | $0", "Give each graded record its receipt"]],
    options: STREAM_OPTIONS,
    run: (args, session) => runStages([receiptStage()], args, session),
  },
  subcommands,
);
