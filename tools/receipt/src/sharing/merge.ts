import { type Digest, LIMITS } from "@sealane/records";
import {
  boundObjects,
  type EntryBody,
  type Envelope,
  latestReceipts,
  type LedgerWriter,
  type Receipt,
  type ReceiptBody,
  type ReplayedLedger,
  type State,
} from "@sealane/store";

type Origin = NonNullable<ReceiptBody["origin"]>;

/** What decides between two receipts for one job. */
type Standing = Pick<ReceiptBody, "verified" | "repo" | "base" | "task_digest" | "policy_digest"> & { origin: Origin };

export interface Merged {
  ledger: string;
  head: Digest;
  /** Receipts that were added. */
  imported: number;
  /** Receipts that the ledger had already, or that another receipt for the same job outranks. */
  skipped: number;
}

const ENTRIES_A_WRITE = 100;

/** Brings other ledgers' receipts into this one, each as a line of its own that says where it came from. */
export class Merger {
  readonly #state: State;
  readonly #writer: LedgerWriter;
  readonly #heads = new Set<Digest>();
  readonly #standings = new Map<string, Standing[]>();

  constructor(own: ReplayedLedger, writer: LedgerWriter) {
    this.#state = own.state;
    this.#writer = writer;
    for (const { entry, seq, hash, offset } of own.entries()) {
      if (entry.kind === "import") this.#heads.add(entry.source.head);
      if (entry.kind === "receipt") this.#note(entry.id, standingOf({ entry, seq, hash, offset }));
    }
    if (own.last) this.#heads.add(own.last.hash);
  }

  /** `source` must have been audited. The entry that binds its head comes last, so a broken-off import resumes. */
  async merge(source: ReplayedLedger, signal: AbortSignal): Promise<Merged> {
    const { entry: last, hash: head, end } = source.last as NonNullable<ReplayedLedger["last"]>;
    const result = { ledger: last.ledger, head, imported: 0, skipped: source.counts.receipts };
    if (this.#heads.has(head)) return result;

    const copy = this.#state.objects.put(source.file.read(0, Math.min(end, LIMITS.objectBytes + 1)));
    let batch: EntryBody[] = [];
    for (const receipt of latestReceipts(source)) {
      const standing = standingOf(receipt);
      const rivals = this.#standings.get(receipt.entry.id)?.filter((each) => isSameJob(each, standing)) ?? [];
      if (!rivals.every((rival) => outranks(standing, rival))) continue;
      this.#note(receipt.entry.id, standing);
      batch.push(this.#adopt(receipt.entry, standing.origin, source));
      [result.imported, result.skipped] = [result.imported + 1, result.skipped - 1];
      if (batch.length < ENTRIES_A_WRITE) continue;
      await this.#writer.append(batch);
      batch = [];
      signal.throwIfAborted();
    }
    const key = source.position?.anchor?.key ?? last.key;
    await this.#writer.append([
      ...batch,
      { kind: "import", source: { ledger: last.ledger, length: last.seq, head, key }, files: [copy] },
    ]);
    this.#heads.add(head);
    return result;
  }

  #note(id: string, standing: Standing): void {
    const others = this.#standings.get(id)?.filter((each) => !isSameJob(each, standing)) ?? [];
    this.#standings.set(id, [...others, standing]);
  }

  #adopt(entry: Envelope & ReceiptBody, origin: Origin, { state: { objects } }: ReplayedLedger): ReceiptBody {
    const {
      v: _v,
      ledger: _ledger,
      seq: _seq,
      prev: _prev,
      at: _at,
      sealane: _sealane,
      key: _key,
      sig: _sig,
      ...body
    } = entry;
    const adopted = { ...body, logs: body.logs.filter((log) => objects.has(log)), origin };
    for (const digest of boundObjects(adopted)) this.#state.objects.put(objects.get(digest));
    return adopted;
  }
}

function standingOf({ entry, seq, hash }: Receipt): Standing {
  const { verified, repo, base, task_digest, policy_digest, ledger, at, sealane, key } = entry;
  return {
    verified,
    repo,
    base,
    task_digest,
    policy_digest,
    origin: entry.origin ?? { ledger, seq, hash, at, sealane, key },
  };
}

// Nodes may keep one repository at different paths.
function isSameJob(one: Standing, other: Standing): boolean {
  return !one.repo || !other.repo || one.repo === other.repo || one.base === other.base;
}

/** A job that was proven on one node stays proven, whatever became of its retry on another. Otherwise the later wins. */
function outranks(incoming: Standing, present: Standing): boolean {
  if (incoming.origin.ledger === present.origin.ledger) return incoming.origin.seq > present.origin.seq;
  const terms = ["base", "task_digest", "policy_digest"] as const;
  const hasSameTerms = terms.every((term) => !incoming[term] || !present[term] || incoming[term] === present[term]);
  if (hasSameTerms && (incoming.verified || present.verified)) return !present.verified;
  return incoming.origin.at > present.origin.at;
}
