import type * as z from "zod/mini";
import { toDotPath } from "zod/v4/core";
import english from "zod/v4/locales/en.js";
import type { Code } from "./codes.ts";
import { SealaneError } from "./error.ts";

const SHOWN_ISSUES = 5;
const { localeError } = english();

/** Parses what a user wrote, or throws one message that names each wrong field. */
export function parseOrThrow<Schema extends z.ZodMiniType>(
  schema: Schema,
  value: unknown,
  code: Code,
  subject = "",
): z.output<Schema> {
  const result = schema.safeParse(value, {
    error: (issue) => (issue.input === undefined ? "is required" : localeError(issue)),
  });
  if (result.success) return result.data;
  const issues = result.error.issues
    .slice(0, SHOWN_ISSUES)
    .map(({ path, message }) => (path.length > 0 ? `${toDotPath(path)}: ${message}` : message));
  throw new SealaneError(code, `${subject && `${subject}: `}${issues.join("; ")}`);
}
