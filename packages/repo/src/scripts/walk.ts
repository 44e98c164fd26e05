import { posix } from "node:path";
import { type Lead, leadTo } from "./leads.ts";
import { recipesOf } from "./makefile.ts";
import { scriptsOf, withHooks } from "./package-json.ts";

/** A shell string, and the folder in which it runs. */
export interface Script {
  text: string;
  folder: string;
  /** The file that holds it. */
  within?: string;
  /** That file is a shell script, and not a manifest, a makefile or a config. */
  isShellFile?: boolean;
}

export interface TextFile {
  path: string;
  text: string;
}

/** What is particular to one use of the walk. Folders and paths are from the repository's root. */
export interface Guide {
  leadsIn(script: Script): Promise<Lead[]> | Lead[];
  /** The files to read next. A script may call itself from ever deeper folders, so at some point it must give none. */
  open(lead: Lead): Promise<TextFile[]>;
}

/** Follows shell strings through package scripts, make targets and shell scripts. It runs nothing. */
export class ScriptWalk {
  /** For each package.json, the scripts that are run, or would be if they were added. */
  readonly packageScripts = new Map<string, Map<string, string | undefined>>();
  readonly #guide: Guide;
  readonly #seen = new Set<string>();

  constructor(guide: Guide) {
    this.#guide = guide;
  }

  async follow(first: Script): Promise<void> {
    // Nearest first, so that a guide's cap cuts off only what is farthest away.
    const queue: (Script | Lead)[] = [first];
    for (const next of queue) {
      for (const found of "kind" in next ? await this.#open(next) : await this.#leadsIn(next)) queue.push(found);
    }
  }

  async #leadsIn(script: Script): Promise<(Script | Lead)[]> {
    const leads = await this.#guide.leadsIn(script);
    return leads.map((lead) =>
      lead.kind === "inline" ? { ...script, text: lead.names.join(""), folder: lead.folder } : lead,
    );
  }

  async #open(lead: Lead): Promise<(Script | Lead)[]> {
    const key = JSON.stringify(lead);
    if (this.#seen.has(key)) return [];
    this.#seen.add(key);
    const { kind, folder, names } = lead;
    return (await this.#guide.open(lead)).flatMap(({ path, text }): (Script | Lead)[] => {
      if (kind === "package") return this.#packageScriptsOf({ path, text }, names.join(""));
      if (kind === "make" || kind === "include") {
        const { commands, includes, targets } = recipesOf(text, names);
        return [leadTo("include", includes, targets, folder), { text: commands, folder, within: path }];
      }
      const isShellFile = kind === "shell" || /\.(ba|z)?sh$/.test(path) || /^#!.*\b(ba|da|z|k)?sh\b/.test(text);
      return isShellFile ? [{ text, folder, within: path, isShellFile }] : [];
    });
  }

  #packageScriptsOf({ path, text }: TextFile, asked: string): Script[] {
    const scripts = scriptsOf(text);
    const run = this.packageScripts.get(path) ?? new Map<string, string | undefined>();
    // As in `run-s test:*`.
    const [prefix = "", ...pattern] = asked.split("*");
    const matches = pattern.length > 0 ? [...scripts.keys()].filter((name) => name.startsWith(prefix)) : [];
    const names = [asked, ...matches].flatMap(withHooks).filter((name) => !run.has(name));
    for (const name of names) this.packageScripts.set(path, run.set(name, scripts.get(name)));
    return names.map((name) => ({ text: scripts.get(name) ?? "", folder: posix.dirname(path), within: path }));
  }
}
