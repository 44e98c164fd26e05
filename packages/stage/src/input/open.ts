import { createReadStream, openSync, realpathSync, statSync } from "node:fs";
import { addAbortSignal } from "node:stream";
import { messageOf, SealaneError } from "@sealane/records";

export interface Input {
  bytes: AsyncIterable<Buffer>;
  /** Where the jobs are on disk, if they come from a file, so that no sandbox is shown it. */
  path?: string;
}

/** Opens a job file, or stdin for `-` or no name. */
export function openInput(file: string | undefined, signal: AbortSignal): Input {
  const isStdin = file === undefined || file === "-";
  if (isStdin && process.stdin.isTTY) {
    throw new SealaneError("invalid_usage", "There is no input. Pipe jobs in, as in < jobs.ndjson, or see --help.");
  }
  try {
    const name = isStdin ? "/dev/stdin" : file;
    const stats = statSync(name, { throwIfNoEntry: !isStdin });
    if (stats?.isDirectory()) throw new Error(`${name} is a folder`);
    const stream = isStdin ? process.stdin : createReadStream("", { fd: openSync(file, "r") });
    return {
      bytes: addAbortSignal(signal, stream),
      ...(stats?.isFile() && stats.nlink && { path: realpathSync(name) }),
    };
  } catch (error) {
    throw new SealaneError("invalid_usage", `Cannot read the jobs: ${messageOf(error)}.`);
  }
}

export function emptyInputError(): SealaneError {
  return new SealaneError(
    "invalid_usage",
    "The input is empty. Did the tool before this one fail? If no jobs are expected, pass --allow-empty.",
  );
}
