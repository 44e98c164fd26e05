import { posix } from "node:path";
import { pathMatcher } from "@sealane/records";
import { recipesOf } from "@sealane/repo";
import { scriptsOf, stepsOf } from "./script-sources.ts";
import { type Invocation, invocationsOf, withoutRoot } from "./shell-commands.ts";

/** What the base's CI runs, directly or through other scripts. */
export interface CiReach {
  /** Globs, each with the reason that it is protected. A file that CI would run counts even if the base lacks it. */
  paths: Map<string, string>;
  /** For each package.json, the scripts that CI runs, or would run if they were added. */
  scripts: Map<string, Map<string, string | undefined>>;
}

export interface BaseFiles {
  paths: readonly string[];
  /** Where a path leads once links are followed. */
  resolve(path: string): string | undefined;
  /** Empty where the base has no such file. */
  read(path: string): Promise<string>;
}

/** A file to read, and what to do with its text. */
interface Lead {
  path: string;
  follow(text: string): void | Promise<void>;
}

const CI_CONFIG =
  /^(\.(github|gitea|forgejo)\/workflows\/[^/]+|\.(circleci|buildkite|woodpecker)\/[^/]+|\.gitlab-ci|\.travis|\.drone|\.woodpecker|azure-pipelines|bitbucket-pipelines)\.ya?ml$/;
const FILE_GLOB = /^(?!\.\.\/)[\p{L}\p{N}_*./@+~ -]{1,1000}(?<!\/)$/u;
// A script that changes folder and calls itself would otherwise be followed for ever.
const MAX_READS_OF_FILE = 256;
const SHELL_SCRIPT = /^#!.*\b(ba|da|z|k)?sh\b/;

export async function findCiReach(base: BaseFiles): Promise<CiReach> {
  const walk = new Walk(base);
  for (const path of base.paths.filter((each) => CI_CONFIG.test(each))) walk.config(path, path);
  return walk.finish();
}

/** Follows CI from file to file. `origin` is the config that led there. */
class Walk {
  readonly #base: BaseFiles;
  readonly #reach: CiReach = { paths: new Map(), scripts: new Map() };
  readonly #purposesByPath = new Map<string, Set<string>>();
  readonly #leads: Lead[] = [];

  constructor(base: BaseFiles) {
    this.#base = base;
  }

  async finish(): Promise<CiReach> {
    // Following one lead adds others to the list.
    for (const { path, follow } of this.#leads) await follow(await this.#base.read(path));
    return this.#reach;
  }

  config(configPath: string, origin: string): void {
    this.#open(configPath, origin, "config", async (text, path) => {
      if (!/\.ya?ml$/.test(path)) return;
      const { scripts, actions, files } = await stepsOf(text);
      for (const { script, folder } of scripts) this.#shell(script, withoutRoot(folder), path, origin);
      for (const folder of actions) {
        // An action at the root would otherwise protect the whole repository.
        if (folder !== ".") this.#protect(`${folder}/**`, origin);
        for (const name of ["action.yml", "action.yaml"]) this.config(posix.join(folder, name), origin);
      }
      for (const file of files) {
        for (const each of [posix.join(posix.dirname(path), file), posix.join(".", file)]) this.config(each, origin);
      }
    });
  }

  #shell(script: string, folder: string, within: string, origin: string): void {
    for (const invocation of invocationsOf(script, folder)) this.#invoke(invocation, within, origin);
  }

  #invoke(invocation: Invocation, within: string, origin: string): void {
    const { folder } = invocation;
    if (invocation.kind === "package") {
      for (const name of invocation.scripts) this.#packageScript(folder, name, origin);
    } else if (invocation.kind === "make") {
      const { files, targets } = invocation;
      for (const file of files) {
        this.#open(posix.join(folder, file), origin, `${folder} ${targets.join(" ")}`, (text, path) =>
          this.#shell(recipesOf(text, targets), folder, path, origin),
        );
      }
    } else if (!invocation.path.startsWith("/")) {
      const relative = withoutRoot(invocation.path);
      const roots = relative === invocation.path ? [folder] : [folder, ".", posix.dirname(within)];
      for (const root of roots) {
        this.#open(posix.join(root, relative), origin, folder, (text, path) => {
          if (/\.(ba|z)?sh$/.test(path) || SHELL_SCRIPT.test(text)) this.#shell(text, folder, path, origin);
        });
      }
    }
  }

  #packageScript(folder: string, name: string, origin: string): void {
    const names = [`pre${name}`, name, `post${name}`];
    for (const path of this.#expand(posix.join(folder, "package.json"))) {
      this.#read(path, name, (text) => {
        const scripts = scriptsOf(text);
        const run = this.#reach.scripts.get(path) ?? new Map();
        for (const each of names) {
          this.#reach.scripts.set(path, run.set(each, scripts.get(each)));
          this.#shell(scripts.get(each) ?? "", posix.dirname(path), path, origin);
        }
      });
    }
  }

  /** Protects what a glob names, and reads it. */
  #open(glob: string, origin: string, purpose: string, follow: (text: string, path: string) => void): void {
    if (!this.#protect(glob, origin)) return;
    for (const path of this.#expand(glob)) this.#read(path, purpose, (text) => follow(text, path));
  }

  #protect(glob: string, origin: string): boolean {
    // Outside the tree, or made of variables alone, it names nothing in particular.
    if (!FILE_GLOB.test(glob) || !/\w/.test(glob.replace(/\*\.\w+$/, ""))) return false;
    for (const path of [glob, this.#base.resolve(glob)]) {
      if (path && !this.#reach.paths.has(path)) this.#reach.paths.set(path, `is run by CI, through ${origin}`);
    }
    return true;
  }

  #read(path: string, purpose: string, follow: Lead["follow"]): void {
    const purposes = this.#purposesByPath.get(path) ?? new Set();
    if (purposes.has(purpose) || purposes.size >= MAX_READS_OF_FILE) return;
    this.#purposesByPath.set(path, purposes.add(purpose));
    this.#leads.push({ path, follow });
  }

  #expand(glob: string): string[] {
    return glob.includes("*") ? this.#base.paths.filter(pathMatcher([glob])) : [glob];
  }
}
