import { formatTable } from "@sealane/records";
import type { Session } from "@sealane/stage";
import type { Check } from "./check.ts";

const STYLES = { ok: undefined, warn: "bold", absent: undefined, fail: "red" } as const;
const NARROWEST_MESSAGE = 30;

/** Prints the checks on stderr. On a terminal, a long message wraps within its column. */
export function showChecklist(checks: readonly Check[], session: Session): void {
  const labels = formatTable(checks.map(({ status, name }) => [status, name])).split("\n");
  const indent = Math.max(...labels.map(({ length }) => length)) + 2;
  const room = (process.stderr.columns ?? 0) - indent - 1;
  checks.forEach(({ status, message }, index) => {
    for (const [at, line] of wrapped(message.replace(/\s+/g, " "), room).entries()) {
      session.stderr.line((at === 0 ? (labels[index] ?? "") : "").padEnd(indent) + line, STYLES[status]);
    }
  });
  if (checks.some(({ status }) => status === "fail"))
    session.complain("No job can run here until each fail is mended.");
  else session.note("This machine can run jobs. What is absent matters only to a job that uses it.");
}

function wrapped(text: string, width: number): string[] {
  if (width < NARROWEST_MESSAGE) return [text];
  return text.match(new RegExp(String.raw`\S.{0,${width - 1}}(?= |$)|\S+`, "g")) ?? [text];
}
