export { type Delivery, type Grade, gradeJob } from "./grade-job.ts";
