import { closeSync, openSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Digest, hexOf, SealaneError } from "@sealane/records";
import { readRange } from "../files.ts";
import { Objects } from "../objects.ts";

const SIZE_BYTES = 4;

// A bundle may hold millions, and this is the smallest key.
const keyOf = (hex: string): string => Buffer.from(hex, "hex").toString("latin1");

/** A bundle's objects, end to end in one file. Making and removing a file for each costs more than checking them. */
export class BundledObjects extends Objects {
  readonly #file: string;
  readonly #writer: number;
  readonly #offsets = new Map<string, number>();
  #end = 0;

  constructor(folder: string) {
    super(join(folder, "objects"), () => folder);
    this.#file = join(folder, "objects.joined");
    this.#writer = openSync(this.#file, "wx", 0o600);
  }

  /** Starts an object, whose content `append` takes next. False if the name is taken. */
  begin(hex: string, size: number): boolean {
    const key = keyOf(hex);
    if (this.#offsets.has(key)) return false;
    const header = Buffer.alloc(SIZE_BYTES);
    header.writeUInt32BE(size);
    this.#offsets.set(key, this.#end);
    this.append(header);
    return true;
  }

  append(chunk: Buffer): void {
    writeFileSync(this.#writer, chunk);
    this.#end += chunk.length;
  }

  endWriting(): void {
    closeSync(this.#writer);
  }

  protected override read(digest: Digest): Buffer {
    const offset = this.#offsets.get(keyOf(hexOf(digest)));
    if (offset === undefined) throw new SealaneError("object_missing", `Object ${digest} is not in the bundle.`);
    const fd = openSync(this.#file, "r");
    try {
      return readRange(fd, offset + SIZE_BYTES, readRange(fd, offset, SIZE_BYTES).readUInt32BE());
    } finally {
      closeSync(fd);
    }
  }
}
