import * as z from "zod";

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
  path: z.string().describe("A changed path, or a part of the commit in parentheses."),
  line: z.int().positive().optional(),
  message: z.string(),
});

export const pushFields = z.object({
  commit: z.string().nullable().describe("Null for a reviewer, which has nothing to push."),
  branch: z.string().nullable(),
  findings: z.array(finding),
  pushed: z.boolean().describe("Whether this run created the branch."),
  remote: z.string().optional().describe("The address that holds the commit, less any credentials."),
  title: z.string().optional().describe("For a pull request."),
  body: z.string().optional().describe("For a pull request, in Markdown."),
  keys_not_searched: z.array(z.string()).optional().describe("Keys whose values neither dispatch nor push-gate had."),
});
