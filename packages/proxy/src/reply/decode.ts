import type { IncomingMessage } from "node:http";
import { pipeline, type Readable } from "node:stream";

/** The reply's body, decompressed. Bytes that the proxy cannot read could hide the key, so they are an error. */
export async function decoded(reply: IncomingMessage): Promise<Readable> {
  const encoding = (reply.headers["content-encoding"] || "identity").toLowerCase();
  if (encoding === "identity") return reply;
  const zlib = await import("node:zlib");
  if (/^(gzip|x-gzip|deflate)$/.test(encoding)) return pipeline(reply, zlib.createUnzip(), () => undefined);
  if (encoding === "br") return pipeline(reply, zlib.createBrotliDecompress(), () => undefined);
  throw new Error("the reply is in an encoding that was not asked for and cannot be read");
}
