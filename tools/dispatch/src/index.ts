import { defineTool, runStages, STREAM_OPTIONS, type Tool } from "@sealane/stage";
import { dispatchStage } from "./stage.ts";

export const tool: Tool = defineTool("dispatch", {
  summary: "Run each admitted job's agent in its sandbox, and derive the patch",
  examples: [
    ["netprobe < jobs.ndjson | g5-gate | dispatch -j 4 | grade", "Run four agents at once"],
    ["dispatch --fresh < admitted.ndjson", "Run the agents again, though their work is cached"],
  ],
  options: STREAM_OPTIONS,
  run: (args, session) => runStages([dispatchStage()], args, session),
});
