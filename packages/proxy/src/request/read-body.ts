import type { IncomingMessage } from "node:http";
import { MIB } from "@sealane/records";
import { Refusal } from "./refusal.ts";

const BODY_BYTES = 50 * MIB;
const HELD_BYTES = 256 * MIB;

/** Reads the bodies of one proxy's requests, so that together they cannot fill the host's memory. */
export class BodyReader {
  #held = 0;

  /** The body counts as held until `use` ends. */
  async read(request: IncomingMessage, use: (body: Buffer) => Promise<void>): Promise<void> {
    const tooLarge = (): Refusal => new Refusal(413, `the body is larger than ${BODY_BYTES / MIB} MiB`);
    if ((request.headers["content-encoding"] ?? "identity") !== "identity")
      throw new Refusal(400, "the body is compressed");
    if (Number(request.headers["content-length"]) > BODY_BYTES) throw tooLarge();
    const chunks: Buffer[] = [];
    let size = 0;
    try {
      await new Promise<void>((resolve, reject) => {
        const take = (chunk: Buffer): void => {
          chunks.push(chunk);
          size += chunk.length;
          this.#held += chunk.length;
          if (size <= BODY_BYTES && this.#held <= HELD_BYTES) return;
          request.off("data", take);
          chunks.length = 0;
          reject(size > BODY_BYTES ? tooLarge() : new Refusal(429, "too many large requests are open at once"));
        };
        request.on("data", take).on("end", resolve).on("error", reject);
      });
      await use(Buffer.concat(chunks.splice(0)));
    } finally {
      this.#held -= size;
    }
  }
}
