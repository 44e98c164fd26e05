import { type Digest, hexOf, MIB, SealaneError } from "@sealane/records";
import { Header } from "tar";
import type { ReplayedLedger } from "../audit/chain-audit.ts";
import { boundObjects } from "../ledger/entry.ts";
import { LEDGER_NAME } from "../ledger/file.ts";

export const ANCHOR_NAME = "anchor.json";

const BLOCK_BYTES = 512;

/** A tar of the anchor, the ledger and every object that it binds. Equal ledgers give equal bytes. */
export async function* packBundle(ledger: ReplayedLedger): AsyncGenerator<Buffer> {
  const { state, file, last, position } = ledger;
  if (!last || !position?.signed)
    throw new SealaneError("nothing_recorded", `${state.root} holds no receipt to export.`);
  function* member(path: string, size: number, parts: Iterable<Buffer>): Generator<Buffer> {
    const header = Buffer.alloc(BLOCK_BYTES);
    new Header({ path, size, type: "File", mode: 0o644, uid: 0, gid: 0, mtime: new Date(0) }).encode(header);
    yield header;
    yield* parts;
    yield Buffer.alloc((BLOCK_BYTES - (size % BLOCK_BYTES)) % BLOCK_BYTES);
  }
  function* ledgerParts(end: number): Generator<Buffer> {
    for (let offset = 0; offset < end; offset += MIB) yield file.read(offset, Math.min(MIB, end - offset));
  }

  yield* member(ANCHOR_NAME, position.signed.length, [position.signed]);
  yield* member(LEDGER_NAME, last.end, ledgerParts(last.end));
  const packed = new Set<Digest>();
  for (const { entry, seq } of ledger.entries()) {
    for (const digest of boundObjects(entry)) {
      if (packed.has(digest) || (seq < ledger.prunedBefore && !state.objects.has(digest))) continue;
      packed.add(digest);
      const content = state.objects.get(digest);
      yield* member(`objects/${hexOf(digest)}`, content.length, [content]);
    }
  }
  yield Buffer.alloc(2 * BLOCK_BYTES);
}
