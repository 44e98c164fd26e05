import { inert, type PassedBlocks, type PinnedJob } from "@sealane/records";

export type Proof = Pick<PassedBlocks, "dispatch" | "grade" | "receipt">;

const DEFAULT_AUTHOR = "Sealane <sealane@sealane.invalid>";
const SUBJECT_LENGTH = 72;
const RECEIPT_TRAILER = /^Sealane-Receipt: (sha256:[0-9a-f]{64})$/gm;

/** The operator's words and the proof. Nothing that the agent wrote is in it. */
export function messageOf(job: PinnedJob, prompt: string, { grade, receipt }: Proof): string {
  const text = job.commit.message?.trim() || subjectOf(prompt) || `Apply ${job.id}`;
  const trailers = [
    `Sealane-Job: ${job.id}`,
    `Sealane-Receipt: ${receipt.hash}`,
    `Sealane-Evidence: ${grade.evidence}`,
  ];
  return `${text.replaceAll("\r\n", "\n")}\n\n${trailers.join("\n")}\n`;
}

// Whole words only: half a secret would get past the scan.
function subjectOf(prompt: string): string {
  const line = inert(/[^\s#].*/.exec(prompt)?.[0].replace(/\s+/g, " ").trim() ?? "");
  if (line.length <= SUBJECT_LENGTH) return line;
  const words = line.slice(0, SUBJECT_LENGTH).replace(/ ?\S*$/, "");
  return words && `${words}…`;
}

/** The commit as git stores it. One receipt gives one commit, on any machine and under any git config. */
export function commitObjectOf(job: PinnedJob, message: string, { dispatch, grade }: Proof): string {
  // The receipt binds the grade block, while its own block is made anew each time that it is printed.
  const stamp = `${job.commit.author ?? DEFAULT_AUTHOR} ${Math.floor(Date.parse(grade.started_at) / 1000)} +0000`;
  return `tree ${dispatch.tree}\nparent ${job.base}\nauthor ${stamp}\ncommitter ${stamp}\n\n${message}`;
}

export function isTreeOnBase(commitObject: string, tree: string, base: string): boolean {
  return commitObject.startsWith(`tree ${tree}\nparent ${base}\nauthor `);
}

export function receiptNamedBy(commitObject: string): string | undefined {
  return [...commitObject.matchAll(RECEIPT_TRAILER)].at(-1)?.[1];
}
