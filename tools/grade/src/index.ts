import { gradeJob } from "@sealane/judge";
import { command, runStages, type Stage, STREAM_OPTIONS, type Tool } from "@sealane/stage";

export const gradeStage: Stage<"grade"> = {
  name: "grade",
  async run(input) {
    const { fields, problem } = await gradeJob(input, input.blocks.dispatch);
    return problem ? { fields, problem } : { fields };
  },
};

const summary = "Tests each patch in a fresh sandbox, with the base's tests and no network";

export const tool: Tool = {
  name: "grade",
  summary,
  commands: [
    command({
      usage: "$0",
      summary,
      examples: [
        ["grade -j 4 < dispatched.ndjson > graded.ndjson", "Grade four jobs at once"],
        ["grade < dispatched.ndjson | jq '.grade.failures'", "See which tests failed, and why"],
      ],
      options: STREAM_OPTIONS,
      run: (args, session) => runStages([gradeStage], args, session),
    }),
  ],
};
