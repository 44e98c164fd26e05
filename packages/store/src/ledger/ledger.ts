import { join } from "node:path";
import { type Digest, throwIfAny } from "@sealane/records";
import { withLock } from "../lock.ts";
import { ensureSigningKey, type PublicKey, type SigningKey, trustedKeys } from "../signing/keys.ts";
import type { State } from "../state.ts";
import { type AnchorPlace, anchorPlaceOf } from "./anchor.ts";
import type { EntryBody, Place, Placed } from "./entry.ts";
import { LedgerFile } from "./file.ts";
import { departureOf, readPosition } from "./position.ts";
import { LedgerWriter } from "./writer.ts";

// Closing and pruning hold the lock through a whole replay.
const LOCK_WAIT_MS = 10 * 60 * 1000;

/** A state's ledger and its anchor. Keep one for a whole run: it remembers what it has checked. */
export class Ledger {
  readonly state: State;
  readonly file: LedgerFile;
  readonly place: AnchorPlace;
  /** Lines that are known to lead to the anchor. */
  readonly #anchored = new Set<Digest>();
  #prunedBefore = 0;
  #key: SigningKey | undefined;
  #trusted: PublicKey[] | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(state: State) {
    this.state = state;
    this.file = new LedgerFile(state.root);
    this.place = anchorPlaceOf(state.root);
  }

  /** Receipts before this one may lack their logs, going by the lines that `find` has read. */
  get prunedBefore(): number {
    return this.#prunedBefore;
  }

  async append(body: EntryBody): Promise<Place> {
    const [place] = await this.write((writer) => writer.append([body]));
    return place as Place;
  }

  /** Runs `work` while no other process, and no other job of this one, can append. */
  write<Result>(work: (writer: LedgerWriter) => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    const turn = this.#queue.then(async () => {
      const key = (this.#key ??= await ensureSigningKey());
      const writer = new LedgerWriter({ file: this.file, place: this.place, objects: this.state.objects, key });
      return withLock(join(this.state.root, "ledger.lock"), { timeoutMs: LOCK_WAIT_MS, signal }, () => work(writer));
    });
    this.#queue = turn.catch(() => undefined);
    return turn;
  }

  /** The entry at a place, if the chain leads from it to the anchor. No stretch of the ledger is followed twice. */
  find({ hash, offset }: Place): Placed | undefined {
    const trusted = this.#key ? [this.#key.public] : (this.#trusted ??= trustedKeys());
    const position = readPosition(this.file, this.place, trusted);
    throwIfAny(departureOf(position, this.file, trusted));

    const walked: Digest[] = [];
    let found: Placed | undefined;
    let prunedBefore = this.#prunedBefore;
    for (const { entry, hash: seen } of this.file.lines(offset, position.anchor?.bytes ?? 0)) {
      if (!entry || (found ? entry.prev !== walked.at(-1) : seen !== hash)) break;
      found ??= { entry, hash, offset, seq: entry.seq };
      walked.push(seen);
      if (entry.kind === "prune") prunedBefore = Math.max(prunedBefore, entry.before);
      if (seen !== position.anchor?.head && !this.#anchored.has(seen)) continue;
      for (const each of walked) this.#anchored.add(each);
      this.#prunedBefore = prunedBefore;
      return found;
    }
    return undefined;
  }
}
