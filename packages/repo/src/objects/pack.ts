import { closeSync, openSync, readSync } from "node:fs";
import { inflateSync } from "node:zlib";
import { MIB } from "@sealane/records";
import { applyDelta } from "./delta.ts";

const FAN_OUT = 8;
const NAMES = FAN_OUT + 256 * 4;
const FIRST_READ = 4096;
const [OFFSET_DELTA, NAMED_DELTA] = [6, 7];
const MAX_DEPTH = 4096;
const MOST_HELD_BYTES = 8 * MIB;

interface Link {
  key: string;
  data: Buffer;
}

type Take = (position: number, length: number) => Buffer;

function withFile<Result>(path: string, work: (take: Take) => Result): Result {
  const file = openSync(path, "r");
  try {
    return work((position, length) => {
      const buffer = Buffer.allocUnsafe(length);
      return buffer.subarray(0, readSync(file, buffer, 0, length, position));
    });
  } finally {
    closeSync(file);
  }
}

/** Where an object starts in a pack. `stem` is the pack's path without .pack or .idx. */
function findInPack(stem: string, oid: string): number | undefined {
  return withFile(`${stem}.idx`, (take) => {
    const name = Buffer.from(oid, "hex");
    const header = take(0, NAMES);
    const countUpTo = (byte: number): number => (byte < 0 ? 0 : header.readUInt32BE(FAN_OUT + byte * 4));
    const [first, total] = [countUpTo(name[0]! - 1), countUpTo(255)];
    const found = take(NAMES + first * name.length, (countUpTo(name[0]!) - first) * name.length).indexOf(name);
    if (found < 0) return undefined;
    // After the names come a checksum and a 31-bit offset for each, then the offsets that need 64 bits.
    const offsets = NAMES + total * (name.length + 4);
    const offset = take(offsets + (first + found / name.length) * 4, 4).readUInt32BE();
    return offset < 2 ** 31 ? offset : Number(take(offsets + total * 4 + (offset - 2 ** 31) * 8, 8).readBigUInt64BE());
  });
}

/** Reads objects from packs. Files that are alike share long chains of deltas, so it keeps the links that it rebuilt. */
export class PackReader {
  readonly #bases = new Map<string, Buffer>();
  #heldBytes = 0;

  read(stem: string, oid: string): Buffer | undefined {
    let offset = findInPack(stem, oid);
    if (offset === undefined) return undefined;
    return withFile(`${stem}.pack`, (take) => {
      const deltas: Link[] = [];
      while (offset !== undefined && deltas.length < MAX_DEPTH) {
        const key = `${offset} ${stem}`;
        const held = this.#bases.get(key);
        const { data, base } = held ? { data: held, base: undefined } : entryAt(take, offset, oid.length / 2);
        if (base === undefined) return deltas.reduceRight(this.#nextLink, { key, data }).data;
        deltas.push({ key, data });
        offset = typeof base === "string" ? findInPack(stem, base) : base;
      }
      return undefined;
    });
  }

  readonly #nextLink = (base: Link, delta: Link): Link => {
    if (!this.#bases.has(base.key) && (this.#heldBytes += base.data.length) > MOST_HELD_BYTES) {
      this.#bases.clear();
      this.#heldBytes = base.data.length;
    }
    this.#bases.set(base.key, base.data);
    return { key: delta.key, data: applyDelta(base.data, delta.data) };
  };
}

/** One entry's bytes. If they are a delta, `base` is the offset or the id of what they apply to. */
function entryAt(take: Take, offset: number, oidBytes: number): { data: Buffer; base: number | string | undefined } {
  const start = take(offset, FIRST_READ);
  const type = (start[0]! >> 4) & 0x07;
  let [size, used] = [start[0]! & 0x0f, 1];
  for (let weight = 16; start[used - 1]! & 0x80; weight *= 128) size += (start[used++]! & 0x7f) * weight;

  let base: number | string | undefined;
  if (type === NAMED_DELTA) base = start.toString("hex", used, (used += oidBytes));
  if (type === OFFSET_DELTA) {
    let distance = start[used++]! & 0x7f;
    while (start[used - 1]! & 0x80) distance = (distance + 1) * 128 + (start[used++]! & 0x7f);
    base = offset - distance;
  }
  // Only the plain size is stored. Deflate adds far less than this to it, and inflate stops by itself.
  const bound = Math.ceil(size * 1.25) + 1024;
  const stream = (bound > FIRST_READ ? take(offset, bound) : start).subarray(used);
  return { data: inflateSync(stream, { chunkSize: size + 64 }), base };
}
