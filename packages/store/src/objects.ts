import { closeSync, constants, fstatSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { canonicalJson, type Digest, digestOf, errnoOf, isDigest, LIMITS, SealaneError } from "@sealane/records";
import { writeAtomically } from "./files.ts";

/** Plain files named by their SHA-256. They become durable when a receipt binds them. */
export class Objects {
  readonly folder: string;
  readonly #spare: () => string;

  constructor(folder: string, spare: () => string) {
    this.folder = folder;
    this.#spare = spare;
  }

  pathOf(digest: Digest): string {
    if (!isDigest(digest)) throw new SealaneError("object_missing", "That is not a digest of the form sha256:<hex>.");
    return join(this.folder, digest.slice("sha256:".length));
  }

  put(content: string | Uint8Array): Digest {
    if (Buffer.byteLength(content) > LIMITS.objectBytes) {
      throw new SealaneError("object_too_large", `An object may hold ${LIMITS.objectBytes} bytes at most.`);
    }
    const digest = digestOf(content);
    if (!this.has(digest)) writeAtomically(this.pathOf(digest), content, this.#spare());
    return digest;
  }

  putJson(value: object): Digest {
    return this.put(canonicalJson(value));
  }

  /** Returns the content only if it still matches its name. */
  get(digest: Digest): Buffer {
    const content = this.#read(digest);
    if (content && digestOf(content) === digest) return content;
    throw new SealaneError("object_corrupt", `Object ${digest} does not match its name.`);
  }

  getJson<Value>(digest: Digest): Value {
    return JSON.parse(this.get(digest).toString()) as Value;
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

  #read(digest: Digest): Buffer | undefined {
    let fd: number;
    try {
      fd = openSync(this.pathOf(digest), constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    } catch (error) {
      if (errnoOf(error) === "ENOENT")
        throw new SealaneError("object_missing", `Object ${digest} is not in the state.`);
      if (errnoOf(error) === "ELOOP") return undefined;
      throw error;
    }
    try {
      const stats = fstatSync(fd);
      return stats.isFile() && stats.size <= LIMITS.objectBytes ? readFileSync(fd) : undefined;
    } finally {
      closeSync(fd);
    }
  }
}
