import { closeSync, existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import {
  digestOf,
  errnoOf,
  fields,
  hexOf,
  jsonOrNothing,
  messageOf,
  MIB,
  realPathOf,
  SealaneError,
} from "@sealane/records";
import * as z from "zod/mini";
import { openPlain, readRange } from "../files.ts";
import { stateHome } from "../homes.ts";
import { signerOf } from "../signing/signed-json.ts";
import { FORMAT_VERSION } from "./entry.ts";

export const ANCHOR_BYTES = 64 * MIB;

const anchorSchema = z.object({
  v: z.literal(FORMAT_VERSION),
  kind: z.literal("anchor"),
  ledger: z.string(),
  path: z.string(),
  length: fields.count,
  head: fields.digest,
  bytes: fields.count,
  /** The text of the last write, with which the ledger ends. */
  tail: z.string(),
  /** A recent object. A restored backup lacks it; a cut ledger does not. */
  witness: z.nullable(fields.digest),
  key: z.string(),
});

export type Anchor = z.output<typeof anchorSchema>;

export interface AnchorPlace {
  /** The state's path, as the anchor names it. */
  path: string;
  file: string;
  /** The anchor to come. It is written before the ledger is, and renamed to `file` afterwards. */
  intent: string;
}

/** Anchors are found by the state's path, so a deleted state still has one. */
export function anchorPlaceOf(root: string): AnchorPlace {
  // A state that is swapped for a link keeps its own anchor.
  const named = placeFor(join(realPathOf(dirname(root)), basename(root)));
  return existsSync(named.file) ? named : placeFor(realPathOf(root));
}

/** Undefined if there is no such file. What cannot be an anchor reads as empty. */
export function readAnchorFile(path: string): Buffer | undefined {
  try {
    const file = openPlain(path);
    if (!file) return Buffer.alloc(0);
    const bytes = readRange(file.fd, 0, file.size > ANCHOR_BYTES ? 0 : file.size);
    closeSync(file.fd);
    return bytes;
  } catch (error) {
    if (errnoOf(error) === "ENOENT") return undefined;
    throw new SealaneError("state_unreadable", `Cannot read the anchor: ${messageOf(error)}. Check its permissions.`);
  }
}

/** Undefined unless it is well-formed and signed by the key that it names. */
export function parseAnchor(bytes: Buffer | undefined): Anchor | undefined {
  if (bytes?.at(-1) !== 0x0a || !signerOf(bytes.subarray(0, -1))) return undefined;
  return anchorSchema.safeParse(jsonOrNothing(bytes)).data;
}

export function tailStart({ bytes, tail }: Anchor): number {
  return bytes - Buffer.byteLength(tail);
}

function placeFor(path: string): AnchorPlace {
  const file = join(stateHome(), "anchors", `${hexOf(digestOf(path))}.json`);
  return { path, file, intent: `${file}.next` };
}
