const NEWLINE = 0x0a;

/** Splits bytes into lines. A line past `maxBytes` comes as `undefined` at once, and its rest is not kept. */
export async function* splitLines(input: AsyncIterable<Buffer>, maxBytes: number): AsyncGenerator<Buffer | undefined> {
  let parts: Buffer[] = [];
  let size = 0;
  for await (const chunk of input) {
    for (let start = 0; start < chunk.length;) {
      const newline = chunk.indexOf(NEWLINE, start);
      const end = newline === -1 ? chunk.length : newline;
      const fitted = size <= maxBytes;
      size += end - start;
      if (size <= maxBytes) parts.push(chunk.subarray(start, end));
      else if (fitted) yield undefined;
      if (newline !== -1) {
        if (size <= maxBytes) yield Buffer.concat(parts);
        [parts, size] = [[], 0];
      }
      start = end + 1;
    }
  }
  if (size > 0 && size <= maxBytes) yield Buffer.concat(parts);
}
