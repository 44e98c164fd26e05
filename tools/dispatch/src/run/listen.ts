import { PassThrough } from "node:stream";
import { jsonOrNothing, MIB } from "@sealane/records";
import { splitLines } from "@sealane/stage";
import type { Adapter, AgentEvent, Transcript } from "../agents/adapter.ts";

const MAX_EVENT_BYTES = 16 * MIB;
const MAX_TEXT_BYTES = MIB;

interface Listener {
  hear(chunk: Buffer): void;
  /** Undefined if the agent said nothing that can be read. */
  end(): Promise<Transcript | undefined>;
}

/** Reads an agent's stdout as it comes, in bounded memory. */
export function listen({ read }: Adapter): Listener {
  const stdout = new PassThrough();
  const transcript = read ? readEvents(stdout, read) : readText(stdout);
  return {
    hear: (chunk) => stdout.write(chunk),
    end() {
      stdout.end();
      return transcript;
    },
  };
}

async function readEvents(stdout: PassThrough, read: NonNullable<Adapter["read"]>): Promise<Transcript | undefined> {
  let transcript: Transcript | undefined;
  for await (const line of splitLines(stdout, MAX_EVENT_BYTES)) {
    const news = line && read(Object(jsonOrNothing(line)) as AgentEvent);
    if (news) transcript = { ...transcript, ...news };
  }
  return transcript;
}

// Keeps the end, where an agent concludes.
async function readText(stdout: AsyncIterable<Buffer>): Promise<Transcript> {
  let chunks: Buffer[] = [];
  let size = 0;
  const tail = (): Buffer => Buffer.concat(chunks).subarray(-MAX_TEXT_BYTES);
  for await (const chunk of stdout) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > 2 * MAX_TEXT_BYTES) [chunks, size] = [[tail()], MAX_TEXT_BYTES];
  }
  return { text: tail().toString(), ended: true };
}
