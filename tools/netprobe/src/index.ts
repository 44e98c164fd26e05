import { policyStage } from "@sealane/proxy";
import { command, PIN_OPTIONS, runStages, STREAM_OPTIONS, type Tool } from "@sealane/stage";
import { probeStage } from "./stage.ts";

export { probeStage };

const summary = "Prove from inside that each job's sandbox isolates";

export const tool: Tool = {
  name: "netprobe",
  summary,
  commands: [
    command({
      usage: "$0",
      summary,
      examples: [
        ["netprobe < jobs.ndjson | g5-gate | dispatch", "Probe, admit and run the jobs"],
        ["netprobe --fresh < jobs.ndjson | jq '.probe.checks[]'", "Probe anew, and see what was tried"],
      ],
      options: { ...STREAM_OPTIONS, ...PIN_OPTIONS },
      run: (args, session) => runStages([policyStage, probeStage], args, session),
    }),
  ],
};
