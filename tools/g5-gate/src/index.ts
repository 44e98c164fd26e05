import { defineTool, runStages, STREAM_OPTIONS, type Tool } from "@sealane/stage";
import { gateStage } from "./stage.ts";

export const tool: Tool = defineTool("g5-gate", {
  summary: "Admit a job if its sandbox was just proven, and its role, model and gateway are allowed",
  examples: [["netprobe < jobs.ndjson | g5-gate | jq .gate", "See which jobs may run, and why not"]],
  options: STREAM_OPTIONS,
  run: (args, session) => runStages([gateStage()], args, session),
});
