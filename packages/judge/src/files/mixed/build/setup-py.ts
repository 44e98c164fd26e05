import memoize from "memoize";
import type { Packages } from "./packages.ts";
import { isListed, type Sources, UNKNOWN_PLACE } from "./sources.ts";
import type { Grammar, Statement } from "./statements.ts";

const STRING = /"(?:[\w .,;<>=!~*/[\]-]|'[\w.]+')+"|'[\w .,;<>=!~*/[\]-]+'/g;
const JOINED_STRINGS = new RegExp(`(?:(?:${STRING.source})\\s*)+`, "g");
/** A list of plain strings, which can run nothing. */
const LIST = new RegExp(`\\[(?:[ \\t\\n,]|\\r\\n|${STRING.source}|#[\\w .,:/()-]*(?=\\r?\\n)){0,5000}\\]`, "g");
const ENTRY = new RegExp(`["']([\\w.*]{0,200})["'] ?:\\s*(${LIST.source})`, "g");
const TABLE = `\\{\\s*(?:(?:"[\\w.*]{0,200}"|'[\\w.*]{0,200}') ?:\\s*${LIST.source}[\\s,]*){0,100}\\}`;
const LINE = new RegExp(`(?:${TABLE}|${LIST.source}|[^\\n])+\\n?|\\n`, "g");
const FREE_ARGUMENT = new RegExp(
  `\\b(?<name>(?:install_requires|packages|py_modules)(?= ?= ?\\[)|package_data(?= ?= ?\\{)|version(?= ?= ?["']))` +
    ` ?= ?(?<value>${LIST.source}|${TABLE}|"[\\w.+-]+"|'[\\w.+-]+')`,
  "g",
);
const LISTED_PACKAGES = new RegExp(`\\bpackages ?= ?(${LIST.source})`);
const FOUND_PACKAGES =
  /\bpackages ?= ?(?:setuptools\.)?find_packages\((?:(?:where ?= ?)?["']([\w./]+)["'])?[^()]{0,1000}\)/;
const CONTENTS = /^(packages|py_modules|package_data)$/;

/**
 * The arguments that may not be new, given a project's setup.py, setup.cfg and pyproject.toml. A new one overrides the
 * other files' setting, and the first list of packages or modules ends setuptools' search for both.
 */
export function setupFactsOf(files: string[]): string[] {
  const settings = files.join("\n").match(/\b(packages|py[_-]modules|package[_-]data)(?= ?[=.\]])/g) ?? [];
  const searches = !files.some((file) => /\bsetup\(/.test(file) && /\b(packages|py_modules) ?=/.test(file));
  return [...new Set(settings.map((name) => name.replace("-", "_"))), ...(searches ? ["packages", "py_modules"] : [])];
}

export function setupPy(sources: Sources, packages: Packages, barred: string[]): Grammar {
  const mayGo = memoize((entry: string): boolean => {
    const [argument, name = ""] = entry.split("\0");
    return argument !== "package_data" && packages.mayGo(name);
  });
  const withoutSources = (list: string): string => {
    const words = stringsIn(list);
    return words.some(isListed) ? `[${sources.keyOf(words, UNKNOWN_PLACE)}]` : list;
  };

  function statementOf(text: string): Statement {
    const rest = text.replace(FREE_ARGUMENT, "$<name>=\0");
    const key = rest.replace(LIST, withoutSources).trimEnd();
    const [listed, contents] = [(rest.match(LIST) ?? []).flatMap(stringsIn), contentsOf(text)];
    const argument = /^ +(\w+)=\0,$/.exec(key)?.[1];
    return {
      text,
      key,
      words: [...listed, ...contents],
      mayBeNew:
        /^ +include_package_data ?= ?True,$/.test(key) ||
        (argument !== undefined && !barred.includes(argument) && !contents.some(leavesPackage)),
      admits(other) {
        const [old, left] = [new Set(contents), new Set(other)];
        return (
          contents.every((entry) => left.has(entry) || mayGo(entry)) &&
          other.every((entry) => old.has(entry) || !leavesPackage(entry)) &&
          sources.admitsUnordered(
            listed,
            other.filter((word) => !word.includes("\0")),
          )
        );
      },
    };
  }

  return {
    statementsOf: (file) => (file.match(LINE) ?? []).map(statementOf),
    /** A search could leave out a package of tests, so it counts as the base's list with the packages that are new. */
    restate({ base, agent }) {
      const list = LISTED_PACKAGES.exec(base)?.[1];
      if (!list) return agent;
      return agent.replace(FOUND_PACKAGES, (_, root = ".") => {
        const names = [...stringsIn(list).filter((name) => !packages.mayGo(name)), ...packages.addedUnder(root)];
        return `packages=${JSON.stringify(names)}`;
      });
    },
  };
}

/** Each package, module and pattern of data, after its argument's name and a NUL. */
function contentsOf(line: string): string[] {
  return [...line.matchAll(FREE_ARGUMENT)].flatMap(({ groups: { name = "", value = "" } = {} }) => {
    if (!CONTENTS.test(name)) return [];
    if (name !== "package_data") return stringsIn(value).map((each) => `${name}\0${each}`);
    // Of two equal keys, Python keeps the last.
    const table = new Map([...value.matchAll(ENTRY)].map(([, owner, list = ""]) => [owner, stringsIn(list)]));
    return [...table].flatMap(([owner, patterns]) => patterns.map((each) => `${name}\0${owner}\0${each}`));
  });
}

/** Such a file would be copied to a place outside its package. */
const leavesPackage = (entry: string): boolean => entry.includes("\0") && /\.\.|\0\//.test(entry);

/** Python joins strings that no comma parts. */
function stringsIn(list: string): string[] {
  const items = list.replace(/#.*/g, "").match(JOINED_STRINGS) ?? [];
  return items.map((item) => (item.match(STRING) ?? []).map((each) => each.slice(1, -1)).join(""));
}
