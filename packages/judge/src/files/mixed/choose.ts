import { posix } from "node:path";
import { type Reach, runs } from "../reach/reach.ts";
import { pythonDoctests, rustDoctests } from "./doctests.ts";
import { cargoToml, packageJson, pyproject, versionCatalog } from "./manifests.ts";
import type { Merge } from "./merge.ts";
import { rustSource } from "./rust.ts";
import { goMod, pnpmWorkspace, setupCfg, wholeIf } from "./settings.ts";

/** How to split a file of which one part is the judge's and the rest the agent's. Nothing, for any other file. */
export function mergeFor(path: string, isNew: boolean, reach: Reach, checkers: readonly string[]): Merge | undefined {
  const name = posix.basename(path);
  const isPackaged = reach.files.has(posix.join(posix.dirname(path), "setup.py"));
  if (name === "pyproject.toml") return pyproject(checkers, isPackaged);
  if (name === "setup.cfg") return setupCfg(checkers, isPackaged);
  if (name.endsWith(".versions.toml")) return versionCatalog;
  if (name === "pnpm-workspace.yaml") return pnpmWorkspace;
  if (/^vite\.config\.[cm]?[jt]s$/.test(name)) return wholeIf(/\btest["']?\s*[:,]|vitest/);
  if (/^(babel\.config\.\w+|\.babelrc(\.\w+)?)$/.test(name) && runs(reach, /^(jest|_?mocha)$/)) return wholeIf(/^/);
  if (name === "package.json" && (!isNew || reach.folders.has(posix.dirname(path))))
    return packageJson(reach.scripts, checkers);
  // A new package or module brings its own manifest.
  if (isNew) return undefined;
  if (name === "Cargo.toml") return cargoToml;
  if (name === "go.mod") return goMod;
  if (name.endsWith(".rs")) return async (texts) => rustDoctests({ ...texts, agent: await rustSource(texts) });
  if (name.endsWith(".py") && !reach.files.has(path))
    return (texts) => (texts.base === texts.judge ? pythonDoctests(texts) : texts.judge);
  return undefined;
}
