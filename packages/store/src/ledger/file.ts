import { closeSync, constants } from "node:fs";
import { join } from "node:path";
import { type Digest, digestOf, errnoOf, messageOf, SealaneError } from "@sealane/records";
import { openPlain, readRange } from "../files.ts";
import { ENTRY_BYTES, type LedgerEntry, parseEntry } from "./entry.ts";

export const LEDGER_NAME = "ledger.ndjson";

const NEWLINE = 0x0a;
const FIRST_READ_BYTES = 8 * 1024;

export interface Line {
  /** Without the newline. */
  bytes: Buffer;
  hash: Digest;
  offset: number;
  /** Where the next line starts. */
  end: number;
  /** False if the file or the size cap ends it, and not a newline. */
  isWhole: boolean;
  /** Undefined unless the line is whole and well-formed. */
  entry: LedgerEntry | undefined;
}

/** Reads a ledger, and trusts nothing about it. */
export class LedgerFile {
  readonly path: string;

  constructor(root: string) {
    this.path = join(root, LEDGER_NAME);
  }

  /** Undefined if there is no ledger. */
  size(): number | undefined {
    return this.#use(({ size }) => size);
  }

  read(offset: number, length: number): Buffer {
    return this.#use(({ fd }) => readRange(fd, offset, length)) ?? Buffer.alloc(0);
  }

  /** The lines between two byte offsets, in flat memory. They end after one that is not whole. */
  *lines(from: number, to: number): Generator<Line> {
    for (let offset = from, want = FIRST_READ_BYTES; offset < to; want = ENTRY_BYTES + 1) {
      const chunk = this.read(offset, Math.min(want, to - offset));
      let start = 0;
      for (let end = chunk.indexOf(NEWLINE); end !== -1; start = end + 1, end = chunk.indexOf(NEWLINE, start)) {
        yield lineOf(chunk.subarray(start, end), offset + start, true);
      }
      if (start === 0 && want > ENTRY_BYTES) return yield lineOf(chunk, offset, false);
      offset += start;
    }
  }

  openForWriting(): number {
    return (openPlain(this.path, constants.O_WRONLY | constants.O_CREAT) ?? this.#refuse("it is not a plain file")).fd;
  }

  #use<Result>(work: (file: { fd: number; size: number }) => Result): Result | undefined {
    let file;
    try {
      file = openPlain(this.path);
    } catch (error) {
      return errnoOf(error) === "ENOENT" ? undefined : this.#refuse(messageOf(error));
    }
    if (!file) return this.#refuse("it is a link, a folder or a pipe");
    try {
      return work(file);
    } finally {
      closeSync(file.fd);
    }
  }

  #refuse(cause: string): never {
    throw new SealaneError(
      "state_unreadable",
      `Cannot open ${this.path}: ${cause}. It must be a plain, readable file.`,
    );
  }
}

function lineOf(bytes: Buffer, offset: number, isWhole: boolean): Line {
  const end = offset + bytes.length + Number(isWhole);
  return { bytes, offset, end, isWhole, hash: digestOf(bytes), entry: isWhole ? parseEntry(bytes) : undefined };
}
