import { createHash } from "node:crypto";
import { closeSync, mkdirSync, openSync, readdirSync, readlinkSync, readSync } from "node:fs";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { bytesOf, MIB } from "@sealane/records";
import type Docker from "dockerode";
import { compareListings, copyLayers, type Listing, listWorkspace, type Signature } from "../folders/copy.ts";
import { editWorkspace, type Folders, makeFolders, writeFiles } from "../folders/edit.ts";
import type { Layout } from "../folders/finished.ts";
import { walk } from "../folders/paths.ts";
import { AGENT, STDIN_FILE } from "../guest.ts";
import { INSIDE, type Run } from "../interface.ts";
import { checkName, ENTRY_BYTES, pack, TooLarge, unpack } from "./archives.ts";
import { patiently } from "./client.ts";
import { NODE_SCRIPT } from "./runtime.ts";

/** Times that come back from a container are the command's to choose, so only content tells a change. */
const byContent: Signature = (file, stats) => {
  if (stats.isSymbolicLink()) return `link ${readlinkSync(file, "latin1")}`;
  const hash = createHash("sha256");
  const chunk = Buffer.allocUnsafe(Math.min(stats.size + 1, MIB));
  const fd = openSync(file, "r");
  try {
    for (let length; (length = readSync(fd, chunk)) > 0;) hash.update(chunk.subarray(0, length));
  } finally {
    closeSync(fd);
  }
  return `${stats.mode & 0o100} ${hash.digest("base64")}`;
};

export interface Outbound {
  sent: Folders;
  masked: Layout["masked"];
  /** What the layers hold, if the caller will ask for changes. */
  before: Listing | undefined;
  bytes: number;
}

/** Lays out on the host what the container's volumes will hold. */
export async function prepareOutbound(run: Run): Promise<Outbound> {
  const sent = makeFolders(join(run.scratch, "sent"));
  await copyLayers(run, sent);
  const before = run.wants === "output" ? undefined : listWorkspace(sent.workspace, byContent);
  const { masked } = editWorkspace(run, sent.workspace);
  writeFiles(run, INSIDE.home, sent.home);

  const own = join(run.scratch, "sealane");
  for (const folder of [INSIDE.output, INSIDE.bin]) mkdirSync(join(run.scratch, folder), { recursive: true });
  const files = {
    ...run.files,
    [INSIDE.node]: { content: NODE_SCRIPT, executable: true },
    [STDIN_FILE]: { content: run.stdin ?? "" },
  };
  writeFiles({ files }, "/sealane", own);

  let bytes = 0;
  walk(join(run.scratch, "sent"), (path, stats) => {
    checkName(bytesOf(path).toString());
    bytes += Math.max(stats.size, ENTRY_BYTES);
  });
  return { sent, masked, before, bytes };
}

export async function upload(container: Docker.Container, run: Run, { sent }: Outbound): Promise<void> {
  const put = async (folder: string, path: string, ownerOf: (entry: string) => number): Promise<void> => {
    const entries = readdirSync(folder);
    if (entries.length === 0) return;
    const archive = pack(folder, entries, ownerOf);
    await container.putArchive(archive, { path, ...patiently(run.signal) });
  };
  await put(sent.workspace, INSIDE.workspace, () => (run.readOnly ? 0 : AGENT.id));
  await put(sent.home, INSIDE.home, () => AGENT.id);
  await put(join(run.scratch, "sealane"), "/sealane", (entry) =>
    join("/sealane", entry) === INSIDE.output ? AGENT.id : 0,
  );
}

/** Fetches what the caller wants from a stopped container. If that passes the cap, the result is what was sent. */
export async function download(
  container: Docker.Container,
  run: Run,
  { sent, masked, before, bytes }: Outbound,
  diskMb: number,
): Promise<{ layout: Layout; isTooLarge: boolean }> {
  const received = makeFolders(join(run.scratch, "received"));
  const allowance = { bytes: bytes + diskMb * MIB };
  const folders = { ...sent };
  const names: (keyof Folders)[] = ["output"];
  if (before && !run.readOnly) names.push("workspace");
  if (run.wants === undefined) names.push("home");

  let isTooLarge = false;
  // The work of a run that the signal has stopped is still wanted.
  const signal = run.stop ? new AbortController().signal : run.signal;
  try {
    for (const name of names) {
      const archive = await container.getArchive({ path: INSIDE[name], ...patiently(signal) });
      await unpack(archive as Readable, received[name], allowance);
      folders[name] = received[name];
    }
  } catch (error) {
    if (!(error instanceof TooLarge)) throw error;
    isTooLarge = true;
  }
  const delta: Layout["delta"] = async () => {
    if (!before) throw new Error('The changes of a run that wanted only its "output" were asked for.');
    return compareListings(before, listWorkspace(folders.workspace, byContent));
  };
  return { layout: { ...folders, masked, delta }, isTooLarge };
}
