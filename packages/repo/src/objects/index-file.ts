import { hash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { byPath, type Entry } from "./forest.ts";
import { algorithmOf } from "./format.ts";

/** Where the fields of an entry start, in version 2 of git's index. */
export const FIELD = { modified: 8, mode: 24, size: 36, oid: 40 } as const;

const HEADER = 12;
const LONG_NAME = 0xfff;
const lengthOf = (oidBytes: number, path: string): number => (FIELD.oid + oidBytes + 2 + path.length + 8) & ~7;

export interface IndexEntry extends Entry {
  /** This entry's part of `IndexFile.bytes`. */
  record: Buffer;
}

export interface IndexFile {
  bytes: Buffer;
  entries: IndexEntry[];
}

/** `sample` is any object id from the same repository. */
export function readIndex(file: string, sample: string): IndexFile {
  const bytes = readFileSync(file);
  const oidBytes = sample.length / 2;
  let start = HEADER;
  const entries = Array.from({ length: bytes.readUInt32BE(8) }, () => {
    const name = start + FIELD.oid + oidBytes + 2;
    const path = bytes.toString("latin1", name, bytes.indexOf(0, name));
    const record = bytes.subarray(start, (start += lengthOf(oidBytes, path)));
    const oid = record.toString("hex", FIELD.oid, FIELD.oid + oidBytes);
    return { path, mode: record.readUInt32BE(FIELD.mode).toString(8), oid, record };
  });
  return { bytes, entries };
}

/** Writes an index's bytes, with their checksum made right. */
export function saveIndex(file: string, sample: string, bytes: Buffer): void {
  const end = bytes.length - sample.length / 2;
  bytes.write(hash(algorithmOf(sample), bytes.subarray(0, end)), end, "hex");
  writeFileSync(file, bytes);
}

/** Writes an index of just these entries, so that git's work follows their number and not the repository's size. */
export function writeIndex(file: string, sample: string, entries: readonly Entry[]): void {
  const oidBytes = sample.length / 2;
  const bytes = Buffer.alloc(entries.reduce((sum, { path }) => sum + lengthOf(oidBytes, path), HEADER + oidBytes));
  bytes.write("DIRC\0\0\0\x02");
  let start = bytes.writeUInt32BE(entries.length, 8);
  for (const { path, mode, oid } of entries.toSorted(byPath)) {
    bytes.writeUInt32BE(parseInt(mode, 8), start + FIELD.mode);
    bytes.write(oid, start + FIELD.oid, "hex");
    const name = bytes.writeUInt16BE(Math.min(path.length, LONG_NAME), start + FIELD.oid + oidBytes);
    bytes.write(path, name, "latin1");
    start += lengthOf(oidBytes, path);
  }
  saveIndex(file, sample, bytes);
}
