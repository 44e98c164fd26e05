import { EventEmitter, once } from "node:events";
import { appendFileSync, closeSync, openSync, readSync } from "node:fs";

const CHUNK_BYTES = 64 * 1024;

/** Takes the input as fast as it comes and hands it on at the reader's pace. The queue is a file, so memory stays flat. */
export async function* drain(input: AsyncIterable<Buffer>, queueFile: string): AsyncGenerator<Buffer> {
  const fd = openSync(queueFile, "a+", 0o600);
  const progress = new EventEmitter();
  const queue = { size: 0, isComplete: false };

  const filling = (async () => {
    for await (const chunk of input) {
      appendFileSync(fd, chunk);
      queue.size += chunk.length;
      progress.emit("change");
    }
  })();
  const complete = (): void => {
    queue.isComplete = true;
    progress.emit("change");
  };
  filling.then(complete, complete);

  for (let position = 0; position < queue.size || !queue.isComplete;) {
    if (position === queue.size) {
      await once(progress, "change");
      continue;
    }
    const chunk = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, queue.size - position));
    const read = readSync(fd, chunk, { position });
    position += read;
    yield chunk.subarray(0, read);
  }
  closeSync(fd);
  await filling;
}
