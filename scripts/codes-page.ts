// Prints docs/codes.md. `make docs` writes it, and a test checks that it is current.
import { CODES } from "../packages/records/src/codes.ts";

const SECTIONS = {
  fail: ["Verdicts and findings", "Status `fail`, exit code 1. The job, or the evidence, is at fault."],
  input: ["Bad input", "Exit code 2. `--exit-zero` does not waive these."],
  error: ["Errors", "Status `error`, exit code 3. No verdict was reached, and nothing was cached."],
};

console.log(`# Codes

A block that did not pass, a refused line and a finding of \`doctor\` each carry one of these codes. Its \`message\`
gives the cause and the remedy. \`doctor\` exits 1 on any finding, whatever its kind below.`);

for (const [kind, [title, meaning]] of Object.entries(SECTIONS)) {
  const rows = Object.entries(CODES)
    .filter(([, [own]]) => own === kind)
    .map(([code, [, text]]) => `| \`${code}\` | ${text} |`);
  console.log(`\n## ${title}\n\n${meaning}\n\n| Code | Meaning |\n| --- | --- |\n${rows.toSorted().join("\n")}`);
}
