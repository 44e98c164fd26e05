import { gradeJob } from "@sealane/judge";
import type { Stage } from "@sealane/stage";

export const gradeStage: Stage<"grade"> = {
  name: "grade",
  async run(input) {
    const { fields, problem } = await gradeJob(input, input.blocks.dispatch);
    return problem ? { fields, problem } : { fields };
  },
};
