import { clip, fenced, type PinnedJob } from "@sealane/records";
import type { SecretSearch } from "../rules/secrets.ts";
import type { Proof } from "./commit-text.ts";

// GitHub takes 256 characters of title and 65,536 of body.
const TITLE_LENGTH = 250;
const QUOTE_LENGTH = 6000;
const LISTED = 50;

const MEANING_OF_EVIDENCE: Record<string, string> = {
  fixed: "Tests that fail on the base pass with this change.",
  no_regression: "No test that passes on the base fails with this change. None was shown to be fixed.",
  exit_code: "The verify command exited 0. It wrote no report, so no single test was checked.",
};

/** Whatever the agent could choose is quoted: its summary, and the names of files and tests. */
export async function pullRequestOf(
  job: PinnedJob,
  message: string,
  { dispatch, grade, receipt }: Proof,
  secrets: SecretSearch,
): Promise<{ title: string; body: string }> {
  const quote = async (heading: string, text: string | null): Promise<string[]> => {
    if (!text?.trim()) return [];
    const shown =
      (await secrets.inText(text)).length > 0
        ? "Withheld, as it seems to hold a secret."
        : fenced(clip(text, QUOTE_LENGTH));
    return [`### ${heading}`, shown];
  };
  const [subject = "", ...rest] = message.split("\n");
  const { tests } = grade;
  const facts = [
    `- Job: \`${job.id}\``,
    `- Base: \`${job.base}\``,
    `- Receipt: \`${receipt.hash}\``,
    ...(tests ? [`- Tests: ${tests.passed} passed, ${tests.failed} failed, ${tests.skipped} skipped`] : []),
  ];
  const paragraphs = [
    clip(rest.slice(0, rest.lastIndexOf("", -2)).join("\n").trim(), QUOTE_LENGTH),
    `Verified by Sealane, with evidence \`${grade.evidence}\`. ${MEANING_OF_EVIDENCE[grade.evidence] ?? ""}`,
    facts.join("\n"),
    ...(await quote("Fixed tests", listed(grade.fixed))),
    ...(await quote("Flaky tests", listed(grade.flaky))),
    ...(await quote("Changed tests and test settings, which were judged as the base has them", listed(grade.restored))),
    ...(await quote("Changed files", listed(dispatch.files_changed))),
    ...(await quote("The agent's summary, which nothing checked", dispatch.summary)),
  ];
  return { title: clip(subject, TITLE_LENGTH), body: `${paragraphs.filter(Boolean).join("\n\n")}\n` };
}

function listed(items: readonly string[]): string {
  const more = items.length > LISTED ? [`and ${items.length - LISTED} more`] : [];
  return [...items.slice(0, LISTED), ...more].join("\n");
}
