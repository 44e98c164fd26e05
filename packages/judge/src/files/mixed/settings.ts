import { isTestFile } from "../kinds.ts";
import type { Merge } from "./manifests.ts";

const SOURCE_FILE = /[\w$(){}./-]+\.(?:c|cc|cpp|cxx|h|hh|hpp|o|s|S|f90|cu)\b/g;

/**
 * A build file is a program, in which any line can turn the tests off. So the agent's stands only if it differs in
 * nothing but statements that are known to be harmless. Otherwise the judge's comes back whole.
 */
function allowing(statementsOf: (text: string) => string[], mayAdd: RegExp): Merge {
  return ({ base, judge, agent }) => {
    if (base !== judge) return judge;
    const normal = (text: string): string[] =>
      statementsOf(text)
        .map((each) => each.replace(/\s+/g, " ").trimEnd())
        .filter(Boolean);
    const wanted = normal(judge);
    let found = 0;
    for (const statement of normal(agent)) {
      if (statement === wanted[found]) found += 1;
      else if (!mayAdd.test(statement)) return judge;
    }
    return found === wanted.length ? agent : judge;
  };
}

/** Lists of the product's sources may change. Comments say nothing. */
function withoutSources(text: string): string {
  return text
    .replace(/^[ \t]*#(?![[\]]).*(?<!\\)$/gm, "")
    .replace(/\S+/g, (word) => word.replace(SOURCE_FILE, (file) => (isTestFile(file) ? file : "")));
}

const NOTHING = /(?!)/;

export const makefile = allowing(
  (text) =>
    withoutSources(text)
      .replace(/\\\r?\n/g, " ")
      .split("\n"),
  /^\s*:$/,
);

export const cmakeLists = allowing(
  (text) =>
    withoutSources(text)
      .replace(/\s+\)/g, ")")
      .replace(/(project\([^)]*VERSION )[\d.]+/, "$1")
      .split(/(?<=\))\s*\n/)
      .map((each) => each.trim()),
  /^(add_(executable|library|test)|target_(sources|link_libraries|include_directories)|find_package|install) ?\([^()]*\)$/i,
);

export const pom = allowing(
  (text) => [
    text
      .replace(/<dependency>.*?<\/dependency>|<\/?dependencies>|<(version|[\w.-]+\.version)>[^<]*<\/\1>/gs, "")
      .replace(/\s+/g, ""),
  ],
  NOTHING,
);

const GRADLE_DEPENDENCY =
  /^\s*(\w*([iI]mplementation|[aA]pi|[cC]ompileOnly|[rR]untimeOnly)[ (]+(["'][\w.:@+-]+["']|libs\.[\w.]+)\)?|dependencies \{|\}|version ?= ?["']?[\w.-]+["']?)\s*$/;

export const gradle = allowing((text) => text.split("\n").filter((line) => !GRADLE_DEPENDENCY.test(line)), NOTHING);

/** A `replace` could swap an assertion library for the agent's own. */
export const goMod: Merge = ({ judge, agent }) => {
  const replaced = (text: string): string[] =>
    text.split("\n").filter((line) => /(testify|gotest\.tools|go-cmp|gomega|ginkgo|check\.v1).*=>/.test(line));
  const swapped = replaced(agent).filter((line) => !replaced(judge).includes(line));
  return swapped.length > 0
    ? agent
        .split("\n")
        .filter((line) => !swapped.includes(line))
        .join("\n")
    : agent;
};

/** For a file that concerns the tests only when it has such a part. */
export function wholeIf(part: RegExp): Merge {
  return ({ judge, agent }) => (part.test(judge) || part.test(agent) ? judge : agent);
}

/** pnpm reads from here what npm reads from .npmrc. */
export const pnpmWorkspace: Merge = ({ judge, agent }) => {
  const setting =
    /^["']?(scriptShell|nodeOptions|shellEmulator|pnpmfile|enablePrePostScripts|configDependencies)\b.*(\n[ \t].*)*/gm;
  const [wanted, found] = [judge, agent].map((text) => text.match(setting)?.join("\n") ?? "");
  return wanted === found ? agent : `${agent.replace(setting, "")}\n${wanted}\n`;
};
