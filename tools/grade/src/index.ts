import { defineTool, runStages, STREAM_OPTIONS, type Tool } from "@sealane/stage";
import { gradeStage } from "./stage.ts";

export const tool: Tool = defineTool("grade", {
  summary: "Test each patch in a fresh sandbox, with the base's tests and no network",
  examples: [
    ["grade -j 4 < dispatched.ndjson > graded.ndjson", "Grade four jobs at once"],
    ["grade < dispatched.ndjson | jq '.grade.failures'", "See which tests failed, and why"],
  ],
  options: STREAM_OPTIONS,
  run: (args, session) => runStages([gradeStage], args, session),
});
