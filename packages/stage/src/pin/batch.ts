import { SealaneError } from "@sealane/records";
import { resolveBase } from "@sealane/repo";
import memoize from "memoize";

/** What holds across the jobs of one input. */
export class Batch {
  /** Once a batch, so that its jobs share a base even if the branch moves meanwhile. */
  readonly baseOf = memoize(resolveBase, { cacheKey: (names) => names.join("\0") });
  readonly #lineOfId = new Map<string, number>();

  claimId(id: string, line: number): void {
    const first = this.#lineOfId.get(id);
    if (first !== undefined) throw new SealaneError("invalid_input", `id: line ${first} has "${id}" too. Rename one.`);
    this.#lineOfId.set(id, line);
  }
}
