export { type Grade, gradeJob } from "./grade-job.ts";
export { checkJob } from "./check-job.ts";
