import { basename } from "node:path";
import { digestOf, pathsIn, statsOf } from "@sealane/records";
import memoize from "memoize";

/** What a package manager rewrites with every change. */
const PACKAGE_RECORDS = [
  "/var/lib/dpkg/status",
  "/var/lib/rpm/rpmdb.sqlite",
  "/var/lib/rpm/Packages",
  "/var/lib/pacman/local",
  "/lib/apk/db/installed",
  "/usr/bin",
  "/etc/alternatives",
];

// An installer replaces whole entries of these, which moves the folder's own time.
const INSTALL_TARGETS = /^(site-packages|dist-packages|node_modules|gems|rustlib|include|share)$/;
const ON_THE_WAY = /^(bin|lib|lib64|python[\d.]+|ruby|\d+\.\d+\.\d+)$/;
const COLLECTIONS = /^(versions|installs|toolchains)$/;
const MOST_ENTRIES = 2000;

/**
 * Changes when a program is installed, removed or upgraded under `roots`, at the cost of a few hundred stats:
 * it looks at each root's entries, and further only where installers write.
 */
export function fingerprint(roots: string[], records: string[] = []): string {
  const lines: string[] = [];
  const note = (path: string): boolean => {
    const stats = statsOf(path);
    if (stats) lines.push(`${path} ${stats.ino} ${stats.size} ${stats.mtimeMs}`);
    return stats?.isDirectory() ?? false;
  };
  const descend = (folder: string, depth: number): void => {
    if (!note(folder) || depth > 5 || INSTALL_TARGETS.test(basename(folder))) return;
    const isCollection = COLLECTIONS.test(basename(folder));
    const listsAll = depth === 0 || (depth === 1 && basename(folder) === "bin");
    for (const path of pathsIn(folder).toSorted().slice(0, MOST_ENTRIES)) {
      const name = basename(path);
      if (isCollection || ON_THE_WAY.test(name) || INSTALL_TARGETS.test(name)) descend(path, depth + 1);
      else if (listsAll) note(path);
    }
  };
  for (const path of records) note(path);
  for (const root of roots) descend(root, 0);
  return digestOf(lines.join("\n"));
}

/** Covers the system and the toolchains found on it. Each job asks several times, so an answer serves for a moment. */
export const systemFingerprint = memoize((found: string[]) => fingerprint(["/usr/local", ...found], PACKAGE_RECORDS), {
  cacheKey: ([found]) => found.join("\0"),
  maxAge: 2000,
});
