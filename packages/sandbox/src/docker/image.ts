import { chmodSync, lstatSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { BUILD, digestOf, digestOfJson, isWithin, SealaneError } from "@sealane/records";
import type Docker from "dockerode";
import { Parser, type ReadEntry } from "tar";
import { AGENT, BASH, passwdLine, SYSTEM_PATH } from "../guest.ts";
import { type Piece, SYSTEM_FOLDERS } from "../host/exposure.ts";
import { INSIDE } from "../interface.ts";
import { pack } from "./archives.ts";
import { patiently, promptly, statusOf } from "./client.ts";
import { ownerLabels, removeContainer } from "./ownership.ts";
import { stageRuntime } from "./runtime.ts";

export interface Image {
  id: string;
  architecture: string;
  path: string[];
}

const CARRIED_LABEL = "sealane.carried";
const MOST_CARRIED_IMAGES = 16;
const AGENT_FOLDERS: string[] = [INSIDE.workspace, INSIDE.home];

export async function findImage(docker: Docker, name: string): Promise<Image> {
  try {
    const { Id, Architecture, Config } = await docker.getImage(name).inspect();
    const path = Config?.Env?.find((entry) => entry.startsWith("PATH="))?.slice("PATH=".length);
    return { id: Id, architecture: Architecture, path: path?.split(":") ?? SYSTEM_PATH };
  } catch (error) {
    if (statusOf(error) !== 404 && statusOf(error) !== 400) throw error;
    throw new SealaneError("sandbox_unavailable", `The engine has no image ${name}. Pull or build it first.`);
  }
}

/** Names the content of all that is carried in from the host. It is copied, so any change at any depth counts. */
export function carriedKey(image: Image, pieces: Piece[]): string {
  const stamp = (path: string): string => {
    const stats = lstatSync(path);
    const own = `${path} ${stats.size} ${stats.ctimeMs}\n`;
    return stats.isDirectory() ? digestOf(own + readdirSync(path).map((name) => stamp(join(path, name)))) : own;
  };
  const contents = [process.execPath, ...wholePaths(pieces)].map(stamp);
  return digestOfJson({ image: image.id, pieces, contents, code: BUILD.code });
}

const wholePaths = (pieces: Piece[]): string[] => pieces.filter(({ kind }) => kind === "whole").map(({ path }) => path);

export async function findCarried(docker: Docker, key: string): Promise<string | undefined> {
  const [found] = await docker.listImages({ filters: { label: [`${CARRIED_LABEL}=${key}`] }, ...promptly() });
  return found?.Id;
}

interface Cargo {
  image: Image;
  pieces: Piece[];
  key: string;
  scratch: string;
  signal: AbortSignal;
}

/** Makes the image that runs: the operator's, plus Node, programs and mounts. Nothing in it is executed to do so. */
export async function buildCarried(docker: Docker, { image, pieces, key, scratch, signal }: Cargo): Promise<string> {
  const options = { Image: image.id, Entrypoint: ["/bin/sh"], NetworkDisabled: true, Labels: ownerLabels() };
  const container = await docker.createContainer({ ...options, ...promptly() });
  try {
    const put = (archive: Readable): Promise<unknown> =>
      container.putArchive(archive, { path: "/", ...patiently(signal) });
    // A file in their place empties these, as the engine would copy the image's content into their volumes.
    const blanks = stage(join(scratch, "blanks"), AGENT_FOLDERS.map(dirname));
    for (const folder of AGENT_FOLDERS) writeFileSync(join(blanks, folder), "");
    await put(pack(blanks, AGENT_FOLDERS.map(fromRoot), () => 0));

    const skeleton = await stageSkeleton(join(scratch, "skeleton"), image, pieces);
    await stagePasswd(container, skeleton);
    const ownerOf = (path: string): number => (AGENT_FOLDERS.includes(join("/", path)) ? AGENT.id : 0);
    await put(pack(skeleton, readdirSync(skeleton), ownerOf));
    if (wholePaths(pieces).length > 0) await put(pack("/", wholePaths(pieces).map(fromRoot), () => 0));

    await forgetOldest(docker);
    const { Id } = await container.commit({ changes: `LABEL ${CARRIED_LABEL}=${key}`, ...patiently(signal) });
    return Id;
  } finally {
    await removeContainer(container);
  }
}

const fromRoot = (path: string): string => path.slice(1);

function stage(root: string, folders: string[]): string {
  for (const folder of folders) mkdirSync(join(root, folder), { recursive: true });
  return root;
}

/** Holds the folders that lead to each piece, which the image may have closed to other users, as /root is. */
async function stageSkeleton(root: string, image: Image, pieces: Piece[]): Promise<string> {
  // /bin and /lib are links in most images, and a folder would replace them.
  const own = pieces.filter(
    ({ path }) => !SYSTEM_FOLDERS.some((system) => system !== "/usr" && isWithin(path, system)),
  );
  const leading = own.map(({ kind, path }) => (kind === "folder" ? path : dirname(path)));
  stage(root, [...AGENT_FOLDERS, "/tmp", "/etc", ...leading]);
  chmodSync(join(root, "tmp"), 0o1777);
  for (const piece of own) if (piece.kind === "link") symlinkSync(piece.target, join(root, piece.path));
  await stageRuntime(root, image);
  return root;
}

/** Programs look up their user. An image that has none with the agent's id gets one. */
async function stagePasswd(container: Docker.Container, root: string): Promise<void> {
  const passwd = (await readFromImage(container, "/etc/passwd")) ?? "";
  if (new RegExp(`^[^:]*:[^:]*:${AGENT.id}:`, "m").test(passwd)) return;
  const hasBash = (await readFromImage(container, BASH)) !== undefined;
  writeFileSync(join(root, "etc/passwd"), passwdLine(hasBash) + passwd);
}

async function readFromImage(container: Docker.Container, path: string): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  const onReadEntry = (entry: ReadEntry): unknown => entry.on("data", (chunk) => chunks.push(chunk));
  try {
    new Parser({ onReadEntry }).end(await buffer(await container.getArchive({ path, ...promptly() })));
  } catch (error) {
    if (statusOf(error) === 404) return undefined;
    throw error;
  }
  return Buffer.concat(chunks).toString();
}

async function forgetOldest(docker: Docker): Promise<void> {
  const images = await docker.listImages({ filters: { label: [CARRIED_LABEL] }, ...promptly() });
  const oldest = images.toSorted((a, b) => b.Created - a.Created).slice(MOST_CARRIED_IMAGES - 1);
  // The engine refuses to remove one that is in use.
  await Promise.allSettled(oldest.map(({ Id }) => docker.getImage(Id).remove({ noprune: true, ...promptly() })));
}
