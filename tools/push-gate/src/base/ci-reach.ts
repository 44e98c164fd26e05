import { posix } from "node:path";
import { pathMatcher } from "@sealane/records";
import { type Guide, type Lead, ScriptWalk, type TextFile } from "@sealane/repo";
import { stepsOf } from "./ci-config.ts";
import { globsOf, leadsIn, withoutRoot } from "./ci-leads.ts";

/** What the base's CI runs, directly or through other scripts. */
export interface CiReach {
  /** Globs, each with the reason that it is protected. A file that CI would run counts even if the base lacks it. */
  paths: Map<string, string>;
  scripts: ScriptWalk["packageScripts"];
}

interface BaseFiles {
  paths: readonly string[];
  /** Where a path leads once links are followed. */
  resolve(path: string): string | undefined;
  /** Empty where the base has no such file. */
  read(path: string): Promise<string>;
}

const CI_CONFIG =
  /^(\.(github|gitea|forgejo)\/workflows\/[^/]+|\.(circleci|buildkite|woodpecker)\/[^/]+|\.gitlab-ci|\.travis|\.drone|\.woodpecker|azure-pipelines|bitbucket-pipelines)\.ya?ml$/;
const FILE_GLOB = /^(?!\.\.\/)[\p{L}\p{N}_*./@+~ -]{1,1000}(?<!\/)$/u;
const MAX_READS_OF_FILE = 256;

export async function findCiReach(base: BaseFiles): Promise<CiReach> {
  const guide = new CiGuide(base);
  const walk = new ScriptWalk(guide);
  // Each config, with the one that led to it. Reading one adds others.
  const configs = new Map(base.paths.filter((path) => CI_CONFIG.test(path)).map((path) => [path, path]));
  for (const [glob, origin] of configs) {
    guide.origin = origin;
    for (const { path, text } of await guide.read([glob].filter((each) => guide.protect(each)))) {
      if (!/\.ya?ml$/.test(path)) continue;
      const { scripts, actions, files } = await stepsOf(text);
      for (const { script, folder } of scripts)
        await walk.follow({ text: script, folder: withoutRoot(folder), within: path });
      // An action at the root would otherwise protect the whole repository.
      for (const folder of actions) if (folder !== ".") guide.protect(`${folder}/**`);
      const named = [
        ...actions.flatMap((folder) => [posix.join(folder, "action.yml"), posix.join(folder, "action.yaml")]),
        ...files.flatMap((file) => [posix.join(posix.dirname(path), file), posix.join(".", file)]),
      ];
      for (const each of named) if (!configs.has(each)) configs.set(each, origin);
    }
  }
  return { paths: guide.paths, scripts: walk.packageScripts };
}

class CiGuide implements Guide {
  readonly paths: CiReach["paths"] = new Map();
  readonly leadsIn = leadsIn;
  /** The config that is being followed. */
  origin = "";
  readonly #base: BaseFiles;
  readonly #reads = new Map<string | undefined, number>();

  constructor(base: BaseFiles) {
    this.#base = base;
  }

  open(lead: Lead): Promise<TextFile[]> {
    // Of a package.json only the scripts are protected.
    return this.read(globsOf(lead).filter((glob) => lead.kind === "package" || this.protect(glob)));
  }

  protect(glob: string): boolean {
    // Outside the tree, or made of variables alone, it names nothing in particular.
    if (!FILE_GLOB.test(glob) || !/\w/.test(glob.replace(/\*\.\w+$/, ""))) return false;
    for (const path of [glob, this.#base.resolve(glob)]) {
      if (path && !this.paths.has(path)) this.paths.set(path, `is run by CI, through ${this.origin}`);
    }
    return true;
  }

  async read(globs: string[]): Promise<TextFile[]> {
    const paths = globs.flatMap((glob) => (glob.includes("*") ? this.#base.paths.filter(pathMatcher([glob])) : glob));
    const files: TextFile[] = [];
    for (const path of paths) {
      // Links can give one file any number of paths.
      const target = this.#base.resolve(path);
      const reads = this.#reads.get(target) ?? 0;
      this.#reads.set(target, reads + 1);
      if (reads < MAX_READS_OF_FILE) files.push({ path, text: await this.#base.read(path) });
    }
    return files;
  }
}
