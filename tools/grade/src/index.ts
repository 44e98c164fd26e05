import { gradeJob } from "@sealane/judge";
import { defineTool, runStages, type Stage, STREAM_OPTIONS, type Tool } from "@sealane/stage";

export const gradeStage: Stage<"grade"> = {
  name: "grade",
  async run(input) {
    const { fields, problem } = await gradeJob(input, input.blocks.dispatch);
    return problem ? { fields, problem } : { fields };
  },
};

export const tool: Tool = defineTool("grade", {
  summary: "Test each patch in a fresh sandbox, with the base's tests and no network",
  examples: [
    ["grade -j 4 < dispatched.ndjson > graded.ndjson", "Grade four jobs at once"],
    ["grade < dispatched.ndjson | jq '.grade.failures'", "See which tests failed, and why"],
  ],
  options: STREAM_OPTIONS,
  run: (args, session) => runStages([gradeStage], args, session),
});
