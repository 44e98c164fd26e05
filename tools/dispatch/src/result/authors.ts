import { recordAuthor } from "@sealane/store";
import type { Assignment, DispatchFields } from "../work.ts";

/** Any stored patch can be put to a reviewer, that of a failed attempt too. */
export function creditAuthors(
  { job, state }: Assignment,
  { patch, attempts = [], usage = null }: DispatchFields,
): void {
  if (job.role === "reviewer") return;
  for (const each of new Set([patch, ...attempts.map((attempt) => attempt.patch)])) {
    if (each) recordAuthor(state, each, job, usage);
  }
}
