const MARK_BYTES = 64;

/** Keeps the start and the end of any amount of output, within a cap. */
export class CappedLog {
  readonly #half: number;
  #kept = Buffer.alloc(0);
  #length = 0;
  #total = 0;

  constructor(maxBytes: number) {
    this.#half = Math.floor((maxBytes - MARK_BYTES) / 2);
  }

  add(chunk: Buffer): void {
    this.#total += chunk.length;
    for (let from = 0; from < chunk.length;) {
      if (this.#length === this.#kept.length) this.#makeRoom();
      const copied = chunk.copy(this.#kept, this.#length, from);
      this.#length += copied;
      from += copied;
    }
  }

  get content(): Buffer {
    const kept = this.#kept.subarray(0, this.#length);
    const dropped = this.#total - 2 * this.#half;
    if (dropped <= 0) return kept;
    const mark = Buffer.from(`\n[sealane: ${dropped} bytes left out]\n`);
    return Buffer.concat([kept.subarray(0, this.#half), mark, kept.subarray(-this.#half)]);
  }

  // The buffer grows to three halves: the start, the end, and room for what comes next.
  #makeRoom(): void {
    if (this.#length < 3 * this.#half) {
      this.#kept = Buffer.concat([this.#kept], Math.min(Math.max(4096, 2 * this.#length), 3 * this.#half));
    } else {
      this.#kept.copyWithin(this.#half, 2 * this.#half);
      this.#length = 2 * this.#half;
    }
  }
}
