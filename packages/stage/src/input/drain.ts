import { EventEmitter, once } from "node:events";
import { appendFileSync, closeSync, openSync, readSync } from "node:fs";

/** Takes items as fast as they come and hands them on at the reader's pace. The queue is a file, so memory stays flat. */
export async function* drain<Item>(
  items: AsyncIterable<Item>,
  queueFile: string,
  onQueued: (item: Item) => void,
): AsyncGenerator<Item> {
  const fd = openSync(queueFile, "a+", 0o600);
  const progress = new EventEmitter();
  const queue = { sizes: [] as number[], isComplete: false };

  const filling = (async () => {
    for await (const item of items) {
      const bytes = Buffer.from(JSON.stringify(item));
      appendFileSync(fd, bytes);
      queue.sizes.push(bytes.length);
      onQueued(item);
      progress.emit("change");
    }
  })();
  const complete = (): void => {
    queue.isComplete = true;
    progress.emit("change");
  };
  filling.then(complete, complete);

  try {
    for (let taken = 0, position = 0; taken < queue.sizes.length || !queue.isComplete;) {
      const size = queue.sizes[taken];
      if (size === undefined) {
        await once(progress, "change");
        continue;
      }
      const bytes = Buffer.allocUnsafe(size);
      position += readSync(fd, bytes, { position });
      taken += 1;
      yield JSON.parse(bytes.toString()) as Item;
    }
  } finally {
    await filling.finally(() => closeSync(fd));
  }
}
