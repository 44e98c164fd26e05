import { policyStage } from "@sealane/proxy";
import { defineTool, PIN_OPTIONS, startPipeline, STREAM_OPTIONS, type Tool } from "@sealane/stage";
import { probeStage } from "./stage.ts";

export const tool: Tool = defineTool("netprobe", {
  summary: "Prove from inside that each job's sandbox isolates",
  examples: [
    ["netprobe < jobs.ndjson | g5-gate | dispatch", "Probe, admit and run the jobs"],
    ["netprobe --fresh < jobs.ndjson | jq '.probe.checks[]'", "Probe anew, and see what was tried"],
  ],
  options: { ...STREAM_OPTIONS, ...PIN_OPTIONS },
  run: (args, session) => startPipeline([policyStage, probeStage], args, session),
});
