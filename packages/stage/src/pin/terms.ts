import { readFileSync, statSync } from "node:fs";
import {
  type Digest,
  digestOfJson,
  type Job,
  jobFieldsOf,
  jobSchema,
  type JobTerms,
  LIMITS,
  messageOf,
  MIB,
  parseOrThrow,
  SealaneError,
} from "@sealane/records";
import { absolutePath } from "./paths.ts";

/** Stores content, or only hashes it. */
export type Keep = (content: Uint8Array) => Digest;

export interface ReadJob {
  job: Job;
  terms: JobTerms;
  /** The `patch` back end's diff. */
  patch: Digest | undefined;
  hiddenTests: Buffer | undefined;
}

/** Validates a job, or the job inside a record, and reads the files that it names. */
export function readJob(value: object, keep: Keep): ReadJob {
  // In a job that no tool has written, a field such as `provider` or `push` is a mistake.
  const isRecord = "pinned" in value || "ok" in value;
  const job = parseOrThrow(jobSchema, isRecord ? jobFieldsOf(value) : value, "invalid_input");
  const { test_patch, test_patch_file, ...verifyRules } = job.verify;
  // A null patch is how SWE-bench says that a model gave none.
  const inlinePatch = job.agent.patch === null ? "" : job.agent.patch;

  const promptText = contentOf("prompt", job.prompt, job.prompt_file, LIMITS.promptBytes);
  const patchText = contentOf("agent.patch", inlinePatch, job.agent.patch_file, LIMITS.patchBytes);
  const hiddenTests = contentOf("verify.test_patch", test_patch, test_patch_file, LIMITS.patchBytes);
  if (job.prompt_file && isBlank(promptText)) throw new SealaneError("invalid_input", "prompt_file: is empty.");
  if (isBlank(hiddenTests)) {
    throw new SealaneError(
      "invalid_input",
      "verify.test_patch: is empty, so no hidden test would run. git diff shows a new file only after git add -N.",
    );
  }

  const [prompt, patch] = [promptText && keep(promptText), patchText && keep(patchText)];
  const verify = { ...verifyRules, test_patch: hiddenTests && keep(hiddenTests) };
  const { id, role, start_from, output_schema, write_allowed, setup } = job;
  const task = { role, prompt, start_from };
  const policy = { verify, write_allowed, setup, output_schema };
  const terms = {
    id,
    ...task,
    ...policy,
    task_digest: digestOfJson({ ...task, command: job.agent.command, patch }),
    policy_digest: digestOfJson({ ...policy, image: job.sandbox?.image, env: job.sandbox?.env }),
  };
  return { job, terms, patch, hiddenTests };
}

function isBlank(content: Buffer | undefined): boolean {
  return content !== undefined && new TextDecoder().decode(content).trim() === "";
}

function contentOf(
  field: string,
  inline: string | undefined,
  file: string | undefined,
  max: number,
): Buffer | undefined {
  const tooLarge = `is larger than ${max / MIB} MiB. Shorten it, or split the job`;
  if (file === undefined) {
    if (inline === undefined) return undefined;
    if (Buffer.byteLength(inline) > max) throw new SealaneError("invalid_input", `${field}: ${tooLarge}.`);
    return Buffer.from(inline);
  }
  const path = absolutePath(file);
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error(`${path} is not a plain file`);
    if (stats.size > max) throw new Error(`${path} ${tooLarge}`);
    return readFileSync(path);
  } catch (error) {
    throw new SealaneError("invalid_input", `${field}_file: ${messageOf(error)}.`);
  }
}
