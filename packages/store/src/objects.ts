import { closeSync, lstatSync } from "node:fs";
import {
  canonicalJson,
  type Digest,
  digestOf,
  errnoOf,
  hexOf,
  isDigest,
  LIMITS,
  messageOf,
  SealaneError,
} from "@sealane/records";
import { openPlain, readRange, removeFolder, touch, writeAtomically } from "./files.ts";

/** Plain files named by their SHA-256. They become durable when a receipt binds them. */
export class Objects {
  readonly folder: string;
  readonly #spare: () => string;
  #isFolderChecked = false;

  constructor(folder: string, spare: () => string) {
    this.folder = folder;
    this.#spare = spare;
  }

  pathOf(digest: Digest): string {
    if (!isDigest(digest)) throw new SealaneError("object_missing", "That is not a digest of the form sha256:<hex>.");
    return `${this.folder}/${hexOf(digest)}`;
  }

  put(content: string | Uint8Array): Digest {
    if (Buffer.byteLength(content) > LIMITS.objectBytes) {
      throw new SealaneError("object_too_large", `An object may hold ${LIMITS.objectBytes} bytes at most.`);
    }
    const digest = digestOf(content);
    const path = this.pathOf(digest);
    this.#checkFolder();
    const found = lstatSync(path, { throwIfNoEntry: false });
    if (found && this.has(digest)) {
      touch(path);
      return digest;
    }
    if (found?.isDirectory()) removeFolder(path);
    writeAtomically(path, content, this.#spare());
    return digest;
  }

  putJson(value: object): Digest {
    return this.put(canonicalJson(value));
  }

  /** Returns the content only if it still matches its name. */
  get(digest: Digest): Buffer {
    const content = this.read(digest);
    if (digestOf(content) === digest) return content;
    throw new SealaneError("object_corrupt", `Object ${digest} does not match its name.`);
  }

  /** Whether the object is there and intact. */
  has(digest: Digest): boolean {
    try {
      this.get(digest);
      return true;
    } catch {
      return false;
    }
  }

  protected read(digest: Digest): Buffer {
    const file = this.#open(digest);
    if (!file) throw new SealaneError("object_not_file", `Object ${digest} is a link, a folder or a pipe.`);
    try {
      if (file.size <= LIMITS.objectBytes) return readRange(file.fd, 0, file.size);
      throw new SealaneError("object_too_large", `Object ${digest} is larger than any that Sealane writes.`);
    } finally {
      closeSync(file.fd);
    }
  }

  #open(digest: Digest): ReturnType<typeof openPlain> {
    const path = this.pathOf(digest);
    this.#checkFolder();
    try {
      return openPlain(path);
    } catch (error) {
      if (errnoOf(error) === "ENOENT")
        throw new SealaneError("object_missing", `Object ${digest} is not in the state.`);
      throw new SealaneError("state_unreadable", `${messageOf(error)}. Check the state's owner and permissions.`);
    }
  }

  // A link here would lead every read out of the state.
  #checkFolder(): void {
    if (this.#isFolderChecked) return;
    const found = lstatSync(this.folder, { throwIfNoEntry: false });
    if (found && !found.isDirectory()) {
      throw new SealaneError("state_unreadable", `${this.folder} is not a plain folder. Put the folder itself there.`);
    }
    this.#isFolderChecked = found !== undefined;
  }
}
