import { type Digest, fields, jsonOrNothing } from "@sealane/records";
import * as z from "zod/mini";

export const FORMAT_VERSION = 1;

/** One ledger line, for writer and reader alike. */
export const ENTRY_BYTES = 256 * 1024;

// Stored ledgers must open in every later version: add only optional members, and tie none to a list that may change.
const { count, digest } = fields;
const text = z.string();

const head = { ledger: text, length: count, head: digest };

const receipt = z.object({
  kind: z.literal("receipt"),
  id: text,
  verified: z.boolean(),
  failure: z.nullable(z.object({ stage: text, code: text, message: text })),
  job: z.nullable(digest),
  repo: z.nullable(text),
  base: z.nullable(text),
  task_digest: z.nullable(digest),
  policy_digest: z.nullable(digest),
  tree: z.nullable(text),
  patch: z.nullable(digest),
  evidence: z.nullable(text),
  blocks: z.record(text, digest),
  files: z.array(digest),
  logs: z.array(digest),
  origin: z.optional(z.object({ ledger: text, seq: count, hash: digest, at: text, sealane: digest, key: text })),
});

const bodySchema = z.discriminatedUnion("kind", [
  receipt,
  z.object({ kind: z.literal("push"), id: text, receipt: digest, commit: text, branch: text, remote: text }),
  z.object({
    kind: z.literal("close"),
    outcome: z.enum(["succeeded", "failed"]),
    jobs: count,
    verified: count,
    files: z.array(digest),
  }),
  z.object({ kind: z.literal("import"), source: z.object({ ...head, key: text }), files: z.array(digest) }),
  z.object({ kind: z.literal("prune"), before: count }),
  z.object({
    kind: z.literal("reanchor"),
    reason: text,
    found: text,
    previous: z.nullable(z.object(head)),
    discarded_bytes: count,
  }),
]);

const envelopeSchema = z.object({
  v: z.literal(FORMAT_VERSION),
  ledger: text,
  seq: count,
  prev: z.nullable(digest),
  at: text,
  sealane: digest,
  key: text,
  sig: text,
});

/** What an entry says, before the ledger numbers, chains and signs it. */
export type EntryBody = z.output<typeof bodySchema>;
export type ReceiptBody = z.output<typeof receipt>;
export type Envelope = z.output<typeof envelopeSchema>;
export type LedgerEntry = Envelope & EntryBody;

/** Where a line is in the ledger. */
export interface Place {
  seq: number;
  hash: Digest;
  offset: number;
}

export interface Placed<Body extends EntryBody = EntryBody> extends Place {
  entry: Envelope & Body;
}

export type Receipt = Placed<ReceiptBody>;

export function parseEntry(line: Buffer): LedgerEntry | undefined {
  const value = jsonOrNothing(line);
  const isWellFormed = envelopeSchema.safeParse(value).success && bodySchema.safeParse(value).success;
  return isWellFormed ? (value as LedgerEntry) : undefined;
}

export function isReceipt(placed: Placed): placed is Receipt {
  return placed.entry.kind === "receipt";
}

/** Whether a receipt says that its tree passed. A reviewer's names the tree that it read, and is about its answer. */
export function claimsTree({ verified, evidence }: ReceiptBody): boolean {
  return verified && evidence !== "answer";
}

/** The objects that an entry binds for good. A receipt's logs come on top, until they are pruned. */
export function keptObjects(body: EntryBody): Digest[] {
  if (body.kind !== "receipt") return "files" in body ? body.files : [];
  return [...(body.job ? [body.job] : []), ...Object.values(body.blocks), ...body.files];
}

export function boundObjects(body: EntryBody): Digest[] {
  return body.kind === "receipt" ? [...keptObjects(body), ...body.logs] : keptObjects(body);
}
