import { posix } from "node:path";
import { type Call, type Guide, type Lead, leadsOf, type Script, ScriptWalk, type TextFile } from "@sealane/repo";
import { isTestFile } from "../kinds.ts";
import { Builds, buildScriptsRunBy } from "./builds.ts";
import { asRunner, filesLoadedBy, settingsOf, setupFilesIn, testsNamedBy } from "./runners.ts";
import { enter, resolve, stepsOf } from "./steps.ts";

/** What the test command runs, found by following it through the base's scripts. */
export interface Reach {
  /** Scripts and config files that it names, and the paths that could take their place. */
  files: Set<string>;
  /** More such, by pattern: what its makefiles include, and what it copies to `$REPORT`. */
  fileGlobs: Set<string>;
  builds: Builds;
  /** The patterns by which it tells a runner which files to run. */
  testGlobs: Set<string>;
  /** The names of the package.json scripts that it runs. */
  scripts: Set<string>;
  programs: Set<string>;
  /** The folders that it works in. */
  folders: Set<string>;
  /** Every argument, as a path from the root. */
  operands: Set<string>;
  /** Some script on the way mentions `REPORT`. */
  mayReport: boolean;
}

/** Gives those of these paths that the base has. The text of a link is its target. */
export type ReadBase = (paths: string[]) => Promise<(TextFile & { isLink: boolean })[]>;

const MAX_READS = 1000;
const MENTIONS_REPORT = /\bREPORT\b/;
const JUDGE_NAME =
  /(^|[/._-])(run_?|self)?(test|check|verif|grade|judge|spec|lint|assert)|(^|\/)(ci|\.ci|scripts?|tools|hack)[/.]/i;

export async function reachOf(command: string, read: ReadBase, cmakeTests: () => Promise<Script[]>): Promise<Reach> {
  const guide = new JudgeGuide(read);
  const walk = new ScriptWalk(guide);
  await walk.follow({ text: command, folder: "." });
  if (runs(guide.found, /^(cmake|ctest)$/)) for (const script of await cmakeTests()) await walk.follow(script);
  const scripts = [...walk.packageScripts.values()].flatMap((run) => [...run.keys()]);
  return { ...guide.found, scripts: new Set(scripts) };
}

export function runs({ programs }: Pick<Reach, "programs">, program: RegExp): boolean {
  return [...programs].some((each) => program.test(each));
}

export const runsMake = (reach: Reach): boolean => reach.programs.has("make") || reach.programs.has("gmake");

/** Exact, since a file that is wrongly taken for the judge's fails an honest patch. */
class JudgeGuide implements Guide {
  readonly found: Omit<Reach, "scripts"> = {
    files: new Set(),
    fileGlobs: new Set(),
    builds: new Builds(),
    testGlobs: new Set(),
    programs: new Set(),
    folders: new Set(),
    operands: new Set(),
    mayReport: false,
  };
  readonly #readBase: ReadBase;
  #reads = 0;

  constructor(read: ReadBase) {
    this.#readBase = read;
  }

  async leadsIn(script: Script): Promise<Lead[]> {
    this.found.mayReport ||= MENTIONS_REPORT.test(script.text);
    const leads: Lead[][] = [];
    for (const { words, calls, folder: start, isObserved, reportFiles } of stepsOf(script)) {
      this.#claimGlobs(start, reportFiles);
      this.found.folders.add(start);
      for (const word of words) this.found.operands.add(resolve(start, word));
      let folder = start;
      for (const call of calls) {
        const own = leadsOf(call).map((lead) => ({ ...lead, folder: enter(folder, lead.folder) }));
        leads.push(own.filter((lead) => isJudges(lead, isObserved, script)));
        this.found.folders.add((folder = own.at(-1)?.folder ?? folder));
        this.found.programs.add(call.name);
        this.#claim(folder, buildScriptsRunBy(call));
        this.found.builds.noteCall(call, folder);
        await this.#claimGivenFiles(asRunner(call), folder);
      }
    }
    return leads.flat();
  }

  async open({ kind, folder, files, names }: Lead): Promise<TextFile[]> {
    const found = await this.#read(folder, files);
    if (kind === "package") return [{ path: resolve(folder, "package.json"), text: textOf(found) }];
    // A script that the base lacks can only be the agent's to write.
    if (found.length > 0 || kind === "include") this.#claim(folder, files);
    if (kind === "include") this.#claimGlobs(folder, files);
    if (kind === "make" || kind === "include") this.found.builds.noteMakefile(textOf(found), names, folder);
    else this.found.mayReport ||= MENTIONS_REPORT.test(textOf(found));
    return found;
  }

  async #claimGivenFiles(call: Call, folder: string): Promise<void> {
    const settings = await settingsOf(call, async (files) => textOf(await this.#read(folder, files)));
    this.found.mayReport ||= MENTIONS_REPORT.test(settings);
    this.found.programs.add(call.name);
    this.#claim(folder, [...filesLoadedBy(call), ...setupFilesIn(settings)]);
    for (const path of testsNamedBy(call).map((file) => resolve(folder, file))) {
      if (path.includes("*")) this.found.testGlobs.add(path);
      else if (!isTestFile(path) && (await this.#readBase([path])).length > 0) this.found.files.add(path);
    }
  }

  #claim(folder: string, files: string[]): void {
    for (const file of files) this.found.files.add(resolve(folder, file));
  }

  #claimGlobs(folder: string, globs: string[]): void {
    for (const glob of globs.filter(isPlainGlob)) this.found.fileGlobs.add(resolve(folder, glob));
  }

  /** A link, or a file past the cap, reads as empty. A link's target follows it, and is claimed. */
  async #read(folder: string, files: string[]): Promise<TextFile[]> {
    const found: TextFile[] = [];
    for (const { path, text, isLink } of await this.#readBase(files.map((file) => resolve(folder, file)))) {
      const isFollowed = ++this.#reads <= MAX_READS;
      found.push({ path, text: isFollowed && !isLink ? text : "" });
      if (!isFollowed || !isLink) continue;
      this.#claim(posix.dirname(path), [text]);
      found.push(...(await this.#read(posix.dirname(path), [text])));
    }
    return found;
  }
}

const textOf = (files: TextFile[]): string => files.map(({ text }) => text).join("\n");

/** One that is all wildcard, or that starts in a folder that only a run could work out, would cover the product. */
const isPlainGlob = (glob: string): boolean => /\w/.test(glob) && !/\(|^\$.*\*|^\$[^/]*$/s.test(glob);

/** A program is the code under test if its output is checked, if it lies among the sources, or if a shell script runs it. */
function isJudges(
  { kind, folder, files: [file = ""], names: [name] }: Lead,
  isObserved: boolean,
  { isShellFile }: Script,
): boolean {
  if (kind === "package") return !/^(run|run-script|exec)$/.test(name ?? "");
  if (kind === "make" || kind === "inline") return true;
  const path = resolve(folder, file);
  const isSubject = isObserved || /^(src|lib)\//.test(path) || (isShellFile && !path.endsWith(".sh"));
  return !isSubject || JUDGE_NAME.test(path);
}
