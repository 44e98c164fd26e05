import { type Duplex, Writable } from "node:stream";
import { clip, errnoOf, messageOf, SealaneError } from "@sealane/records";
import type Docker from "dockerode";

const CALL_TIMEOUT_MS = 120_000;
const TRANSFER_TIMEOUT_MS = 60 * 60 * 1000;

/** Options that give an Engine API call its deadline. */
export const promptly = (): { abortSignal: AbortSignal } => ({ abortSignal: AbortSignal.timeout(CALL_TIMEOUT_MS) });

export const patiently = (signal: AbortSignal): { abortSignal: AbortSignal } => ({
  abortSignal: AbortSignal.any([signal, AbortSignal.timeout(TRANSFER_TIMEOUT_MS)]),
});

/** For waits on an attached stream, whose own signal would cut the stream later. */
export async function inTime<Value>(waiting: Promise<Value>): Promise<Value> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_resolve, reject) => {
    timer = setTimeout(reject, CALL_TIMEOUT_MS, new Error("it did not answer in time"));
  });
  return Promise.race([waiting, late]).finally(() => clearTimeout(timer));
}

export const statusOf = (error: unknown): number | undefined => (error as { statusCode?: number }).statusCode;

/** Gives a failure of the engine its code and remedy. A full disk on this side keeps its own. */
export function explain(error: unknown): unknown {
  if (error instanceof SealaneError || errnoOf(error) === "ENOSPC") return error;
  const isUnreachable = (error as NodeJS.ErrnoException).syscall === "connect";
  const remedy = isUnreachable
    ? "Start it, check that you may use it, or point DOCKER_HOST at one."
    : "See the engine's log, and check that the image has /bin/sh.";
  const message = `The Docker Engine failed: ${clip(messageOf(error).trim(), 500)}. ${remedy}`;
  return new SealaneError("sandbox_unavailable", message, { cause: error });
}

/** Splits an attached stream, and resolves at its end. */
export function readStreams(
  container: Docker.Container,
  stream: Duplex,
  onChunk: (chunk: Buffer, name: "stdout" | "stderr") => void,
): Promise<void> {
  return new Promise((resolve, reject) => {
    const sink = (name: "stdout" | "stderr"): Writable =>
      new Writable({
        write(chunk: Buffer, _encoding, done) {
          try {
            onChunk(chunk, name);
          } catch (error) {
            reject(error);
          }
          done();
        },
      });
    container.modem.demuxStream(stream, sink("stdout"), sink("stderr"));
    stream.on("end", resolve).on("close", resolve).on("error", reject);
  });
}
