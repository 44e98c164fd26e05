import * as z from "zod/mini";
import { described, optional, positiveInt } from "../fields.ts";

const finding = z.object({
  rule: z.enum([
    "protected_path",
    "workflow_audit",
    "git_folder",
    "path_alias",
    "unsafe_path",
    "link_escape",
    "gitlink",
    "file_mode",
    "bidi_control",
    "too_large",
    "too_many_files",
    "secret",
    "held_key",
  ]),
  path: described(z.string(), "A changed path, or a part of the commit in parentheses."),
  line: optional(positiveInt),
  message: z.string(),
});

export const pushFields = z.object({
  commit: described(z.nullable(z.string()), "Null for a reviewer, which has nothing to push."),
  branch: z.nullable(z.string()),
  findings: z.array(finding),
  pushed: described(z.boolean(), "Whether this run created the branch."),
  remote: optional(z.string(), "The address that holds the commit, less any credentials."),
  title: optional(z.string(), "For a pull request."),
  body: optional(z.string(), "For a pull request, in Markdown."),
  keys_not_searched: optional(z.array(z.string()), "Keys whose values neither dispatch nor push-gate had."),
});
