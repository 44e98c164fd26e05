import { printable } from "./terminal-text.ts";

/**
 * Text that a forge shows and does not obey: no mention, no reference that a keyword could close, no order to skip CI.
 * A fence is not enough, because a squash merge copies the text into a commit message.
 */
export function inert(text: string): string {
  return printable(text)
    .replace(/(?<![a-z0-9])@(?=\w)/gi, "＠")
    .replace(/#(?=\d)/g, "＃")
    .replace(/(GH)-(?=\d)/gi, "$1 ")
    .replace(/\/(issues|pulls?|merge_requests|work_items)\/(?=\d)/gi, "/$1／")
    .replace(/(?<=\[(?:skip|no|ci|actions))[ _-](?=(?:ci|actions|skip)\])|(?<=skip)-(?=checks)/gi, "·");
}

/** A block that its text cannot close. No line starts with the text, so none is a trailer or a slash command. */
export function fenced(text: string): string {
  const lines = inert(text.replaceAll("\r\n", "\n").trim()).split(/[\n\u2028\u2029]/);
  const longestRun = Math.max(2, ...(text.match(/`+/g) ?? []).map((run) => run.length));
  const fence = "`".repeat(longestRun + 1);
  return [`${fence}text`, ...lines.map((line) => `| ${line}`.trimEnd()), fence].join("\n");
}
