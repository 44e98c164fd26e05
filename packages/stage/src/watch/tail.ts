import { closeSync, fstatSync, openSync, readSync } from "node:fs";

/** Reads what has been added to a file since the last call. The file may not exist yet, and may be removed. */
export class Tail {
  readonly #path: string;
  #fd: number | undefined;
  #position = 0;

  constructor(path: string) {
    this.#path = path;
  }

  read(): Buffer {
    try {
      this.#fd ??= openSync(this.#path, "r");
    } catch {
      return Buffer.alloc(0);
    }
    const added = Buffer.alloc(fstatSync(this.#fd).size - this.#position);
    this.#position += readSync(this.#fd, added, { position: this.#position });
    return added;
  }

  close(): void {
    if (this.#fd !== undefined) closeSync(this.#fd);
  }
}
