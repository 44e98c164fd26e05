import { posix } from "node:path";
import { recipesOf } from "@sealane/repo";
import { INSIDE } from "@sealane/workspace";
import { isTestFile } from "./kinds.ts";
import { type Step, stepsOf, unwrap } from "./shell.ts";

/** What the test command runs, found by following it through the base's scripts. */
export interface Reach {
  /** Scripts and config files that it names, and the paths that could take their place. */
  files: Set<string>;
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

/** Gives the text of the first of these paths that the base has. For a link, that is its target. */
export type ReadBase = (paths: string[]) => Promise<{ path: string; text: string; isLink: boolean } | undefined>;

interface Place {
  folder: string;
  /** Inside a shell script, which runs the code under test as often as it runs a helper. */
  isInScript: boolean;
}

const MAX_FILES = 500;
const SHELL = /^((ba|da|z|k)?sh|source|\.)$/;
const INTERPRETER = /^(node|nodejs|tsx|ts-node|deno|python[\d.]*|pypy3?|coverage|ruby|perl|php|lua|tclsh|Rscript)$/;
const RUNNER = /^(_?mocha|jest|vitest|ava|tap|tape|uvu|jasmine|pytest|py\.test|bats|prove|rspec)$/;
const LOADS_FILE =
  /^(-r|--(require|import|loader|experimental-loader|test-reporter|reporters?|config|rcfile|env-file|setup\w*|file|test-global-setup))$/;
const JUDGE_NAME =
  /(^|[/._-])(run_?|self)?(test|check|verif|grade|judge|spec|lint|assert)|(^|\/)(ci|\.ci|scripts?|tools|hack)[/.]/i;
const SETUP_KEY =
  /\b(?:setupFiles\w*|global(?:Setup|Teardown)|require|file|reporters|testEnvironment|testRunner|testResultsProcessor)["']?\s*:\s*(\[[^\]]*\]|[^\n]*)/g;

export async function reachOf(command: string, read: ReadBase): Promise<Reach> {
  const follower = new Follower(read);
  await follower.follow(command, { folder: ".", isInScript: false });
  return follower.reach;
}

class Follower {
  readonly reach: Reach = {
    files: new Set(),
    testGlobs: new Set(),
    scripts: new Set(),
    programs: new Set(),
    folders: new Set(["."]),
    operands: new Set(),
    mayReport: false,
  };
  readonly #readBase: ReadBase;
  readonly #seen = new Set<string>();

  constructor(read: ReadBase) {
    this.#readBase = read;
  }

  async follow(script: string, start: Place): Promise<void> {
    this.reach.mayReport ||= /\bREPORT\b/.test(script);
    let place = start;
    for (const step of stepsOf(script)) {
      const [program, ...args] = unwrap(step.words);
      for (const word of step.words) this.reach.operands.add(resolve(place.folder, word));
      if (program === "cd") place = this.#enter(place, args[0]);
      else if (program) await this.#followProgram(program, args, step, place);
    }
  }

  async #followProgram(program: string, args: string[], step: Step, place: Place): Promise<void> {
    const name = posix.basename(program);
    const words = args.flatMap((word) => /^(--[\w-]+)=(.*)/s.exec(word)?.slice(1) ?? [word]);
    const after = (flag: RegExp): string | undefined => words.find((_, at) => flag.test(words[at - 1] ?? ""));
    const operands = args.filter((word, at) => !word.startsWith("-") && !LOADS_FILE.test(args[at - 1] ?? ""));
    this.reach.programs.add(name);

    if (/^(npm|pnpm|yarn|bun|turbo|lerna|npm-run-all|run-[sp])$/.test(name) || (name === "node" && after(/^--run$/))) {
      const inside = this.#enter(place, after(/^(--prefix|-C|--dir|--cwd)$/));
      for (const script of operands) await this.#followPackageScript(script === "t" ? "test" : script, inside);
      const at = args.findIndex((word) => RUNNER.test(word));
      if (at !== -1) await this.#followProgram(args[at] ?? "", args.slice(at + 1), step, inside);
    } else if (/^g?make$/.test(name)) {
      const [folder, file] = [after(/^(-C|--directory)$/), after(/^(-f|--file)$/)];
      const targets = operands.filter((word) => word !== folder && word !== file && !/=|^\d+$/.test(word));
      await this.#followMake(file, targets, this.#enter(place, folder));
    } else if (SHELL.test(name) && after(/^-\w*c$/)) {
      await this.follow(after(/^-\w*c$/) ?? "", place);
    } else if (SHELL.test(name)) {
      await this.#followScript(operands.filter((word) => word !== after(/^-\w*o$/)).slice(0, 1), step, place, true);
    } else if (INTERPRETER.test(name) || RUNNER.test(name)) {
      const module = after(/^-m$/);
      if (module) this.reach.programs.add(module);
      if (module && RUNNER.test(module))
        return this.#followProgram(module, args.slice(args.indexOf(module) + 1), step, place);
      const loaded = words.filter(
        (_, at) => LOADS_FILE.test(words[at - 1] ?? "") || (RUNNER.test(name) && words[at - 1] === "-c"),
      );
      for (const file of loaded) this.#addModule(place.folder, file);
      if (RUNNER.test(name) || args.includes("--test") || module === "unittest")
        await this.#followRunner(name, args, operands, place);
      else if (module) await this.#followScript(pythonFiles(module), step, place);
      else if (!words.some((word) => /^(-[cep]|--eval|--print|--check)$/.test(word))) {
        const script = operands.find((word) => word !== "run" && word !== after(/^-[WX]$/));
        if (script && /(^|\/)node_modules\//.test(script)) {
          await this.#followProgram(
            script.replace(/\.[cm]?js$/, ""),
            args.slice(args.indexOf(script) + 1),
            step,
            place,
          );
        } else if (script) await this.#followScript([script, `${script}.js`, `${script}/index.js`], step, place);
      }
    } else if (program.includes("/")) await this.#followScript([program], step, place);
  }

  async #followScript(names: string[], { isObserved }: Step, place: Place, isShell = false): Promise<void> {
    const paths = names.map((name) => resolve(place.folder, name));
    const [first = ""] = paths;
    const isSubject = isObserved || /^(src|lib)\//.test(first) || (place.isInScript && !first.endsWith(".sh"));
    if (isSubject && !JUDGE_NAME.test(first)) return;
    // A script that the base lacks can only be the agent's to write.
    const found = await this.#read(paths);
    if (!found) return;
    for (const path of paths) this.reach.files.add(path);
    this.reach.mayReport ||= /\bREPORT\b/.test(found.text);
    if (found.isLink) {
      const target = `${INSIDE.workspace}/${posix.join(posix.dirname(found.path), found.text)}`;
      await this.#followScript([target], { words: [], isObserved: false }, { ...place, isInScript: false }, isShell);
    } else if (isShell || /^#!.*\b(ba|da|z|k)?sh\b/.test(found.text) || found.path.endsWith(".sh")) {
      const own = /\$\(dirname "?\$\{?(0|BASH_SOURCE(\[0\])?)\}?"?\)|\$\{0%\/\*\}/g;
      await this.follow(found.text.replace(own, `${INSIDE.workspace}/${posix.dirname(found.path)}`), {
        ...place,
        isInScript: true,
      });
    }
  }

  async #followRunner(name: string, args: string[], operands: string[], { folder }: Place): Promise<void> {
    // With these, the files that are named are the code under test.
    if (!args.some((word) => /^(--doctest|--findRelatedTests$|related$)/.test(word))) {
      const files = operands.filter(
        (word) => !/^--?(cov|collect|ignore|include|exclude|deselect)/.test(args[args.indexOf(word) - 1] ?? ""),
      );
      const paths = files
        .map((word) => resolve(folder, word))
        .filter((path) => /\.([cm]?[jt]sx?|py|bats|t|rb)$/.test(path));
      for (const path of paths) {
        if (path.includes("*")) this.reach.testGlobs.add(path);
        else if (!isTestFile(path)) await this.#keepIfInBase(path);
      }
    }
    const plugin = args[args.indexOf("-p") + 1];
    if (name === "pytest" && args.includes("-p") && plugin)
      for (const file of pythonFiles(plugin)) this.reach.files.add(resolve(folder, file));
    if (!/^(jest|vitest|_?mocha)$/.test(name)) return;
    const stems = name === "vitest" ? ["vitest.config", "vite.config"] : [name === "jest" ? "jest.config" : ".mocharc"];
    const configs = stems.flatMap((stem) =>
      ["js", "cjs", "mjs", "ts", "mts", "json", "yml", "yaml"].map((end) => `${stem}.${end}`),
    );
    const config = await this.#read(configs.map((file) => resolve(folder, file)));
    const text = config?.text ?? JSON.stringify((await this.#manifestIn(folder))[name] ?? {}, null, 1);
    this.reach.mayReport ||= /\bREPORT\b/.test(text);
    for (const [, value = ""] of text.matchAll(SETUP_KEY)) {
      for (const [file] of value.replaceAll("<rootDir>", ".").matchAll(/[\w./@-]+/g)) this.#addModule(folder, file);
    }
  }

  async #followPackageScript(script: string, place: Place): Promise<void> {
    if (/^(run|run-script|--)$/.test(script) || !this.#isNew(`script ${place.folder} ${script}`)) return;
    const { scripts } = await this.#manifestIn(place.folder);
    const isNamed = (name: string): boolean =>
      script.includes("*")
        ? name.startsWith(script.split("*")[0] ?? "")
        : name.replace(/^(pre|post)/, "") === script || name === script;
    for (const name of [`pre${script}`, script, `post${script}`]) this.reach.scripts.add(name);
    for (const [name, text] of Object.entries(scripts ?? {})) {
      if (!isNamed(name)) continue;
      this.reach.scripts.add(name);
      await this.follow(String(text), { ...place, isInScript: false });
    }
  }

  async #followMake(file: string | undefined, targets: string[], place: Place): Promise<void> {
    if (!this.#isNew(`make ${place.folder} ${file} ${targets.join(" ")}`)) return;
    const paths = (file ? [file] : ["GNUmakefile", "makefile", "Makefile"]).map((name) => resolve(place.folder, name));
    const found = await this.#readBase(paths);
    if (!found) return;
    for (const path of paths) this.reach.files.add(path);
    for (const [, names = ""] of found.text.matchAll(/^[-s]?include +(.*)/gm)) {
      for (const name of names.split(/\s+/)) this.reach.files.add(resolve(place.folder, name));
    }
    await this.follow(recipesOf(found.text, targets), place);
  }

  async #manifestIn(folder: string): Promise<Record<string, object | undefined>> {
    const found = await this.#readBase([resolve(folder, "package.json")]);
    try {
      return Object(JSON.parse(found?.text ?? "{}"));
    } catch {
      // The package manager will say what is wrong with it.
      return {};
    }
  }

  async #keepIfInBase(path: string): Promise<void> {
    if (await this.#read([path])) this.reach.files.add(path);
  }

  #addModule(folder: string, name: string): void {
    const path = resolve(folder, name);
    if (/[./]/.test(name)) for (const end of ["", ".js", ".cjs", ".mjs", ".ts"]) this.reach.files.add(path + end);
  }

  #enter(place: Place, folder = "."): Place {
    // A folder that only the shell could work out is most often the root.
    const entered = folder.includes("$") ? "." : resolve(place.folder, folder);
    this.reach.folders.add(entered);
    return { ...place, folder: entered };
  }

  async #read(paths: string[]): ReturnType<ReadBase> {
    return paths.length > 0 && this.#isNew(paths.join("\0")) ? this.#readBase(paths) : undefined;
  }

  #isNew(key: string): boolean {
    return this.#seen.size < MAX_FILES && !this.#seen.has(key) && Boolean(this.#seen.add(key));
  }
}

function pythonFiles(module: string): string[] {
  const path = module.replaceAll(".", "/");
  return [`${path}.py`, `${path}/__main__.py`];
}

/** A path from the repository's root. A leading variable is taken for that root, and a test's name is dropped. */
function resolve(folder: string, word: string): string {
  const path = word.replace(/^(\$\{?\w+\}?|\$\([^)]*\))\//, `${INSIDE.workspace}/`).replace(/::.*/s, "");
  return posix.relative(INSIDE.workspace, posix.resolve(INSIDE.workspace, folder, path)) || ".";
}
