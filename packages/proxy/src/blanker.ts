const BLANK = Buffer.from("[redacted]");
const NOTHING: Buffer = Buffer.alloc(0);

/** Blanks secrets in a stream, wherever its chunks are cut. It holds back only bytes that could begin a secret. */
export class Blanker {
  readonly #secrets: Buffer[];
  #held = NOTHING;

  constructor(secrets: readonly string[]) {
    this.#secrets = [...new Set(secrets)]
      .filter(Boolean)
      .map((secret) => Buffer.from(secret))
      .toSorted((a, b) => b.length - a.length);
  }

  push(chunk: Buffer): Buffer {
    const bytes = this.#held.length > 0 ? Buffer.concat([this.#held, chunk]) : chunk;
    return this.#release(bytes, Math.min(bytes.length, ...this.#secrets.map((secret) => openStart(bytes, secret))));
  }

  end(): Buffer {
    return this.#release(this.#held, this.#held.length);
  }

  #release(bytes: Buffer, limit: number): Buffer {
    const parts: Buffer[] = [];
    const next = this.#secrets.map((secret) => ({ secret, at: bytes.indexOf(secret) }));
    let done = 0;
    for (;;) {
      let first: (typeof next)[number] | undefined;
      for (const each of next) {
        if (each.at >= 0 && each.at < done) each.at = bytes.indexOf(each.secret, done);
        if (each.at >= 0 && each.at < (first?.at ?? limit)) first = each;
      }
      if (!first) break;
      parts.push(bytes.subarray(done, first.at), BLANK);
      done = first.at + first.secret.length;
    }
    // A secret that ran past the limit may have the beginning of another after it.
    if (done > limit) {
      this.#held = NOTHING;
      return Buffer.concat([...parts, this.push(bytes.subarray(done))]);
    }
    this.#held = limit < bytes.length ? Buffer.from(bytes.subarray(limit)) : NOTHING;
    return done > 0 ? Buffer.concat([...parts, bytes.subarray(done, limit)]) : bytes.subarray(0, limit);
  }
}

export function blankBytes(content: Buffer, secrets: readonly string[]): Buffer {
  const blanker = new Blanker(secrets);
  return Buffer.concat([blanker.push(content), blanker.end()]);
}

export function blankText(text: string, secrets: readonly string[]): string {
  return blankBytes(Buffer.from(text), secrets).toString();
}

/** Where the longest ending of `bytes` starts that is an unfinished `secret`. */
function openStart(bytes: Buffer, secret: Buffer): number {
  const initial = secret.readUInt8(0);
  let at = bytes.indexOf(initial, Math.max(0, bytes.length - secret.length + 1));
  while (at >= 0 && bytes.compare(secret, 0, bytes.length - at, at) !== 0) at = bytes.indexOf(initial, at + 1);
  return at < 0 ? bytes.length : at;
}
