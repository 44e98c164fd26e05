import type { IncomingMessage } from "node:http";
import { pipeline, type Readable } from "node:stream";
import { createBrotliDecompress, createUnzip } from "node:zlib";

/** The reply's body, decompressed. Bytes that the proxy cannot read could hide the key, so they are an error. */
export function decoded(reply: IncomingMessage): Readable {
  const encoding = (reply.headers["content-encoding"] || "identity").toLowerCase();
  if (encoding === "identity") return reply;
  if (/^(gzip|x-gzip|deflate)$/.test(encoding)) return pipeline(reply, createUnzip(), () => undefined);
  if (encoding === "br") return pipeline(reply, createBrotliDecompress(), () => undefined);
  throw new Error("the reply is in an encoding that was not asked for and cannot be read");
}
