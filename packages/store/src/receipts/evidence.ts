import { type Chain, type Digest, type Problem, problemOf } from "@sealane/records";
import { loadChain } from "../chain.ts";
import { boundObjects, type EntryBody, type ReceiptBody } from "../ledger/entry.ts";
import type { Objects } from "../objects.ts";
import { ATTESTED_STAGES } from "./claim.ts";

/** All that the predicate needs to know of one receipt. */
export interface Evidence {
  entry: ReceiptBody;
  /** Whether the entry is in a chain that leads to a trusted anchor, key or head. */
  isAnchored: boolean;
  /** The job and its blocks, as far as they could be read. */
  chain: Chain;
  damage: Damage[];
}

export interface Damage extends Problem {
  object: Digest;
}

const REMEMBERED_OBJECTS = 4096;

/** Reads and hashes what entries bind. An object that many neighbours share, such as hidden tests, is read once. */
export class Examiner {
  readonly #objects: Objects;
  readonly #intact = new Set<Digest>();

  constructor(objects: Objects) {
    this.#objects = objects;
  }

  examine(entry: ReceiptBody, { isAnchored, isPruned }: { isAnchored: boolean; isPruned: boolean }): Evidence {
    const chain = this.#chainOf(entry);
    const damage = this.damageOf(entry).filter(
      ({ code, object }) =>
        !(isPruned && code === "object_missing" && entry.logs.includes(object) && !entry.files.includes(object)),
    );
    return { entry, isAnchored, chain, damage };
  }

  damageOf(entry: EntryBody): Damage[] {
    const damage: Damage[] = [];
    for (const object of boundObjects(entry)) {
      try {
        if (!this.#intact.has(object)) this.get(object);
      } catch (error) {
        damage.push({ ...problemOf(error), object });
      }
    }
    if (this.#intact.size > REMEMBERED_OBJECTS) this.#intact.clear();
    return damage;
  }

  get(digest: Digest): Buffer {
    const content = this.#objects.get(digest);
    this.#intact.add(digest);
    return content;
  }

  #chainOf({ blocks, job }: ReceiptBody): Chain {
    const last = ATTESTED_STAGES.map((stage) => blocks[stage]).findLast(Boolean) ?? job;
    try {
      return last ? loadChain(this, last) : { blocks: {} };
    } catch {
      // Either an object is damaged or the chain is malformed. The predicate names which.
      return { blocks: {} };
    }
  }
}
