import { createServer } from "node:http2";
import { Duplex } from "node:stream";
import { clip } from "@sealane/records";
import type Docker from "dockerode";
import { INSIDE } from "../interface.ts";
import { MOST_CONNECTIONS } from "../limits.ts";
import { inTime, promptly, readStreams } from "./client.ts";
import { KEEPER_USER } from "./keeper.ts";

// Each connection becomes an HTTP/2 stream on the relay's stdin and stdout, which gives flow control and half-closing.
const RELAY_SCRIPT = `const wire = require("node:stream").Duplex.from({ readable: process.stdin, writable: process.stdout });
const server = require("node:net").createServer({ allowHalfOpen: true, noDelay: true });
server.maxConnections = ${MOST_CONNECTIONS};
server.listen(${INSIDE.proxyPort}, "127.0.0.1", 1024, () => {
  const session = require("node:http2").connect("http://host", { createConnection: () => wire, maxSessionMemory: 256 });
  server.on("connection", (socket) => {
    const stream = session.request({ ":method": "POST" });
    socket.pipe(stream).pipe(socket);
    socket.on("error", () => stream.close(8));
    stream.on("error", () => socket.destroy()).on("close", () => socket.destroySoon());
  });
});`;

/** Brings connections to the proxy's port out through the Engine API, so the container needs no network. */
export async function startRelay(
  container: Docker.Container,
  accept: (connection: Duplex) => void,
): Promise<() => void> {
  const exec = await container.exec({
    Cmd: [INSIDE.node, "-e", RELAY_SCRIPT],
    User: KEEPER_USER,
    AttachStdin: true,
    AttachStdout: true,
    AttachStderr: true,
    ...promptly(),
  });
  const attached = await inTime(exec.start({ hijack: true, stdin: true }));
  const wire = new Duplex({ read() {}, write: (chunk: Buffer, _encoding, done) => void attached.write(chunk, done) });
  let complaint = "";
  const ended = readStreams(container, attached, (chunk, name) => {
    if (name === "stdout") wire.push(chunk);
    else complaint = clip(complaint + chunk.toString(), 400);
  });

  const server = createServer({ maxSessionMemory: 256 });
  server.on("stream", (stream) => {
    // A connection that the command drops is no fault of ours.
    stream.on("error", () => {}).respond();
    // Given the stream itself, node:http would write strings to its handle, which sends them after they are freed.
    accept(Duplex.from({ readable: stream, writable: stream }));
  });
  const close = (): void => {
    wire.destroy();
    attached.destroy();
  };
  const listening = new Promise((resolve, reject) => {
    server.on("session", (session) => session.once("remoteSettings", resolve));
    ended.then(() => reject(new Error(`the relay to the proxy would not start (${complaint.trim()})`)), reject);
  });
  server.emit("connection", wire);
  try {
    await inTime(listening);
  } catch (error) {
    close();
    throw error;
  }
  return close;
}
