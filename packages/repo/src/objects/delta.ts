/** Rebuilds an object from its base and one of git's pack deltas: two sizes, then copies and insertions. */
export function applyDelta(base: Buffer, delta: Buffer): Buffer {
  let at = 0;
  const nextSize = (): number => {
    let [size, weight] = [0, 1];
    do {
      size += (delta[at]! & 0x7f) * weight;
      weight *= 128;
    } while (delta[at++]! & 0x80);
    return size;
  };
  /** Each set bit says that one byte of the number follows. */
  const sparseNumber = (bits: number): number => {
    let number = 0;
    for (let weight = 1; bits > 0; bits >>= 1, weight *= 256) if (bits & 1) number += delta[at++]! * weight;
    return number;
  };

  nextSize();
  const result = Buffer.alloc(nextSize());
  for (let filled = 0; at < delta.length;) {
    const command = delta[at++]!;
    if (command & 0x80) {
      const start = sparseNumber(command & 0x0f);
      filled += base.copy(result, filled, start, start + (sparseNumber((command >> 4) & 0x07) || 0x10000));
    } else filled += delta.copy(result, filled, at, (at += command));
  }
  return result;
}
