import { randomUUID } from "node:crypto";
import { closeSync, fdatasync, renameSync, writeFileSync, writeSync } from "node:fs";
import { dirname } from "node:path";
import { promisify } from "node:util";
import { BUILD, type Digest, digestOf, SealaneError, throwIfAny } from "@sealane/records";
import { makeDurable, makeDurableFolder } from "../files.ts";
import type { Objects } from "../objects.ts";
import type { SigningKey } from "../signing/keys.ts";
import { signJson } from "../signing/signed-json.ts";
import { type Anchor, type AnchorPlace, tailStart } from "./anchor.ts";
import { boundObjects, ENTRY_BYTES, type EntryBody, FORMAT_VERSION, parseEntry, type Place } from "./entry.ts";
import type { LedgerFile } from "./file.ts";
import { departureOf, type Position, readPosition } from "./position.ts";

/** The point from which a ledger is extended. */
export type LedgerEnd = Pick<Anchor, "ledger" | "length" | "head" | "bytes"> & { witness?: Digest | null };

interface Parts {
  file: LedgerFile;
  place: AnchorPlace;
  objects: Objects;
  key: SigningKey;
}

/** Extends a ledger. It exists only while the ledger's lock is held. */
export class LedgerWriter {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Finishes the write of a crashed writer, if there is one. */
  async recover(): Promise<Position> {
    const { file, place, key } = this.#parts;
    const position = readPosition(file, place, [key.public]);
    if (!position.unfinished) return position;
    await this.#finish(position.unfinished);
    return readPosition(file, place, [key.public]);
  }

  /** Appends all the entries or none. When it returns, they and their objects are on the disk. */
  async append(bodies: readonly EntryBody[]): Promise<Place[]> {
    const position = await this.recover();
    throwIfAny(departureOf(position, this.#parts.file, [this.#parts.key.public]));
    return this.appendAfter(position.anchor, bodies);
  }

  /** Appends whatever the anchor says. Only re-anchoring may. */
  async appendAfter(end: LedgerEnd | undefined, bodies: readonly EntryBody[]): Promise<Place[]> {
    const { file, place, objects, key } = this.#parts;
    const { intent, places } = this.#compose(end, bodies);
    if (!end || bodies[0]?.kind === "reanchor") {
      await makeDurableFolder(dirname(place.file));
      closeSync(file.openForWriting());
      await makeDurable([dirname(file.path), dirname(place.path)]);
    }
    writeFileSync(place.intent, `${signJson(intent, key)}\n`, { mode: 0o600 });
    const bound = [...new Set(bodies.flatMap(boundObjects))].map((digest) => objects.pathOf(digest));
    await makeDurable([place.intent, dirname(place.file), ...bound, ...(bound.length > 0 ? [objects.folder] : [])]);
    await this.#finish(intent);
    return places;
  }

  #compose(end: LedgerEnd | undefined, bodies: readonly EntryBody[]): { intent: Anchor; places: Place[] } {
    const { place, key } = this.#parts;
    const ledger = end?.ledger ?? randomUUID();
    let [seq, prev, bytes, tail] = [end?.length ?? 0, end?.head ?? null, end?.bytes ?? 0, ""];
    const places = bodies.map((body): Place => {
      const envelope = {
        v: FORMAT_VERSION,
        ledger,
        seq: ++seq,
        prev,
        at: new Date().toISOString(),
        sealane: BUILD.code,
      };
      const line = Buffer.from(signJson({ ...envelope, ...body }, key));
      refuseUnreadable(line);
      const offset = bytes;
      [prev, bytes, tail] = [digestOf(line), bytes + line.length + 1, `${tail}${line.toString()}\n`];
      return { seq, hash: prev, offset };
    });
    const blocks = bodies.flatMap((body) => (body.kind === "receipt" ? Object.values(body.blocks) : []));
    const witness = blocks.at(-1) ?? end?.witness ?? null;
    const anchored = { ledger, path: place.path, length: seq, head: prev as Digest, bytes, tail, witness };
    return { intent: { v: FORMAT_VERSION, kind: "anchor", ...anchored, key: key.public }, places };
  }

  // If a power cut undoes the rename, the intent is still there and the next writer does this again.
  async #finish(intent: Anchor): Promise<void> {
    const { file, place } = this.#parts;
    const [tail, fd] = [Buffer.from(intent.tail), file.openForWriting()];
    try {
      for (let done = 0; done < tail.length;) {
        done += writeSync(fd, tail, done, tail.length - done, tailStart(intent) + done);
      }
      await promisify(fdatasync)(fd);
    } finally {
      closeSync(fd);
    }
    renameSync(place.intent, place.file);
  }
}

function refuseUnreadable(line: Buffer): void {
  if (line.length > ENTRY_BYTES) {
    throw new SealaneError("object_too_large", `A ledger line may hold ${ENTRY_BYTES} bytes at most.`);
  }
  if (!parseEntry(line)) throw new SealaneError("internal_error", "An entry does not fit the ledger's format.");
}
