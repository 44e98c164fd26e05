import type { Code } from "./codes.ts";

/** Why something did not pass. The message gives the cause and the remedy. */
export interface Problem {
  code: Code;
  message: string;
}

export class SealaneError extends Error implements Problem {
  override readonly name = "SealaneError";
  readonly code: Code;

  constructor(code: Code, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export function throwIfAny(problem: Problem | undefined): void {
  if (problem) throw new SealaneError(problem.code, problem.message);
}

/** A connection that failed at several addresses has only a code. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message || (errnoOf(error) ?? "") : String(error);
}

/** The `ENOENT`-style code of a failed system call. */
export function errnoOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

const STORAGE_FAULTS = new Set(["ENOSPC", "EDQUOT", "EROFS", "EACCES", "EIO"]);

/** Gives any thrown value a code, so that no user meets a stack trace. */
export function problemOf(error: unknown): Problem {
  if (error instanceof SealaneError) return { code: error.code, message: error.message };
  if (STORAGE_FAULTS.has(errnoOf(error) ?? "")) {
    return {
      code: "storage_failed",
      message: `${messageOf(error)}. Free some space or fix the permissions, then run again.`,
    };
  }
  // Node's recursive mkdir says ENOENT where the disk is read-only or full.
  const { syscall, path } = Object(error) as NodeJS.ErrnoException;
  if (syscall === "mkdir" && errnoOf(error) === "ENOENT") {
    return { code: "storage_failed", message: `Cannot make ${path}. Is its disk read-only or full?` };
  }
  return { code: "internal_error", message: messageOf(error) };
}
