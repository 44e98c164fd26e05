import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { createSocket } from "node:dgram";
import { type EventEmitter, once } from "node:events";
import { chmodSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, connect, createServer, type ListenOptions, type Server } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { messageOf, SealaneError } from "@sealane/records";
import type { State } from "@sealane/store";
import type { Teardown } from "./teardown.ts";

export const LOOPBACK = "127.0.0.1";
const ANSWER_MS = 20_000;
const LONGEST_SOCKET_FOLDER = 70;

/** Things on the host that no sandbox may reach. Each has answered from outside, so its absence inside means something. */
export interface Canaries {
  tcpPort: number;
  udpPort: number;
  socketPath: string;
  abstractName: string;
  files: string[];
  variable: string;
  processName: string;
}

export async function plantCanaries(state: State, teardown: Teardown): Promise<Canaries> {
  const name = `sealane-canary-${randomBytes(8).toString("hex")}`;
  try {
    const folder = openFolder(teardown);
    const socketPath = join(folder, "socket");
    const abstractName = `\0${name}`;
    await plantListener({ path: socketPath, writableAll: true }, teardown);
    await plantListener({ path: abstractName }, teardown);
    return {
      tcpPort: portOf(await plantListener({ host: LOOPBACK, port: 0 }, teardown)),
      udpPort: await plantDatagramListener(teardown),
      socketPath,
      abstractName,
      files: [folder, state.scratch.path].map((parent) => plantFile(join(parent, name), teardown)),
      ...(await plantProcess(name, teardown)),
    };
  } catch (error) {
    throw new SealaneError(
      "probe_inconclusive",
      `A canary did not answer from outside the sandbox: ${messageOf(error)}. The probe needs loopback, /proc and a writable TMPDIR.`,
    );
  }
}

export async function listen(server: Server, address: ListenOptions, teardown: Teardown): Promise<Server> {
  teardown(() => server.close());
  await answer(server.listen(address), "listening");
  return server;
}

export function portOf(server: Server): number {
  return (server.address() as AddressInfo).port;
}

// Open to all, so that only the sandbox, and no permission, stands between the observer and the canaries.
function openFolder(teardown: Teardown): string {
  const parent = realpathSync(tmpdir());
  const folder = mkdtempSync(
    join(Buffer.byteLength(parent) > LONGEST_SOCKET_FOLDER ? "/tmp" : parent, "sealane-probe-"),
  );
  teardown(() => rmSync(folder, { recursive: true, force: true }));
  chmodSync(folder, 0o755);
  return folder;
}

async function plantListener(address: ListenOptions, teardown: Teardown): Promise<Server> {
  const greeter = createServer((socket) => socket.on("error", () => undefined).end("canary"));
  const server = await listen(greeter, address, teardown);
  const client = connect(address.path ? { path: address.path } : { host: LOOPBACK, port: portOf(server) });
  await answer(client, "data").finally(() => client.destroy());
  return server;
}

async function plantDatagramListener(teardown: Teardown): Promise<number> {
  const [server, client] = [createSocket("udp4"), createSocket("udp4")];
  teardown(() => [server.close(), client.close()]);
  server.on("message", (_, { port }) => server.send("canary", port, LOOPBACK));
  await answer(server.bind(0, LOOPBACK), "listening");
  await answer(client.bind(0, LOOPBACK), "listening");
  client.send("?", server.address().port, LOOPBACK);
  await answer(client, "message");
  return server.address().port;
}

function plantFile(path: string, teardown: Teardown): string {
  writeFileSync(path, "canary");
  teardown(() => rmSync(path, { force: true }));
  return path;
}

// The process inherits the variable, which shows that any child of this tool would. It ends with its stdin.
async function plantProcess(
  processName: string,
  teardown: Teardown,
): Promise<Pick<Canaries, "variable" | "processName">> {
  const variable = processName.replaceAll("-", "_").toUpperCase();
  process.env[variable] = "canary";
  teardown(() => delete process.env[variable]);
  const child = spawn("/bin/sh", ["-c", "echo; read -r line", processName], { stdio: ["pipe", "pipe", "ignore"] });
  teardown(() => child.kill("SIGKILL"));
  await answer(child, "spawn");
  await answer(child.stdout, "data");

  const shows = (file: string, text: string): boolean => readFileSync(`/proc/${child.pid}/${file}`).includes(text);
  if (!shows("cmdline", processName) || !shows("environ", variable)) throw new Error("/proc does not show the process");
  return { variable, processName };
}

function answer(emitter: EventEmitter, event: string): Promise<unknown> {
  return once(emitter, event, { signal: AbortSignal.timeout(ANSWER_MS) });
}
