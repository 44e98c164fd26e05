import { execFileSync } from "node:child_process";
import { lstatSync, mkdtempSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { buildSnapshot, openTrees, resolveBase } from "../../packages/repo/src/index.ts";

/** Runs a script that must succeed, in a folder of the world, and gives its stdout. */
export function shell(world, folder, script) {
  const options = { cwd: folder.startsWith("/") ? folder : world.path(folder), env: world.env, maxBuffer: 2 ** 28 };
  return execFileSync("sh", ["-ec", script], { ...options, stdio: "pipe" });
}

/** Makes a repository whose one commit holds all that the script writes, ignored or not. */
export function commitScript(world, script, name = "repo", initOptions = "") {
  shell(
    world,
    ".",
    `git init -q -b main ${initOptions} ${name}; cd ${name}\n${script}\ngit add -Af; git commit -qm Start`,
  );
  return world.path(name);
}

/** The tree that the real `git add -A` gives in a checkout. */
export const addAll = (world, folder) =>
  `${shell(world, folder, "git -c core.checkStat=default -c core.trustctime=true add -A; git write-tree")}`.trim();

function stamps(root, folder = "", found = new Map()) {
  const at = (path) => Buffer.concat([Buffer.from(`${root}/`), Buffer.from(path, "latin1")]);
  for (const name of readdirSync(at(folder), "latin1")) {
    const path = folder + name;
    if (path === ".git") continue;
    const stats = lstatSync(at(path), { bigint: true });
    found.set(path, stats.isDirectory() ? "folder" : `${stats.mode} ${stats.mtimeNs}`);
    if (stats.isDirectory()) stamps(root, `${path}/`, found);
  }
  return found;
}

/** A snapshot of a repository, with its trees. `edit` stands in for a sandbox. */
export async function snapshotOf(world, repo = world.path("repo"), revision = "HEAD") {
  const newFolder = () => mkdtempSync(world.path("folder-"));
  const [base, snapshot] = [await resolveBase(repo, revision), newFolder()];
  await buildSnapshot(base, snapshot);
  const [trees, workspace] = [await openTrees(snapshot, newFolder()), join(snapshot, "workspace")];

  /** Runs a script in a copy of the checkout, and gives what it changed. */
  function edit(script) {
    const root = newFolder();
    shell(world, root, `cp -a '${workspace}/.' .\n${script}`);
    const [before, after] = [stamps(workspace), stamps(root)];
    const removed = [...before].filter(
      ([path, stamp]) => !after.has(path) || (stamp === "folder") !== (after.get(path) === "folder"),
    );
    const written = [...after].filter(([path, stamp]) => stamp !== "folder" && stamp !== before.get(path));
    const bytes = (entries) => entries.map(([path]) => Buffer.from(path, "latin1"));
    return { root, removed: bytes(removed), written: bytes(written) };
  }

  return { base, trees, workspace, newFolder, edit, capture: (script) => trees.capture(base.tree, edit(script)) };
}
