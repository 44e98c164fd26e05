import type { Merge } from "./merge.ts";

// Files whose part for the tests is found in their text, with no parser.

/** A `replace` could swap an assertion library for the agent's own. */
export const goMod: Merge = ({ judge, agent }) => {
  const allowed = new Set(judge.split("\n"));
  const isSwap = (line: string): boolean =>
    /testify|gotest\.tools|go-cmp|gomega|ginkgo|check\.v1/.test(line.slice(0, Math.max(0, line.lastIndexOf("=>"))));
  return agent
    .split("\n")
    .filter((line) => !isSwap(line) || allowed.has(line))
    .join("\n");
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

const INI_SECTION = /(?<=^|[\n\r\v\f\x1c-\x1e\x85\u2028\u2029])(?=\[)/;

const SETUPTOOLS_COMMANDS = ["global", "test", "build", "install", "develop", "egg_info", "[bs]dist"];
/** A setting that brings commands or tests of one's own, with the lines that continue it. */
const SETUPTOOLS_HOOK =
  /^[ \t]*(cmdclass|test.(suite|loader|runner)|(distutils|setuptools)\.\w+)[ \t]*[=:].*([\r\n]+[ \t#;].*)*/gim;

/** `isPackaged` says that the command builds this package. */
export function setupCfg(checkers: readonly string[], isPackaged: boolean): Merge {
  const names = ["pytest", "tox:", "testenv", "coverage:", "nosetests", "aliases", ...checkers];
  if (isPackaged) names.push(...SETUPTOOLS_COMMANDS);
  const judges = new RegExp(`^\\[\\s*(tool:)?(${names.join("|")})|^[^\\S\\r\\n]*pytest11\\s*=`, "m");
  const sectionsOf = (text: string, isJudges: boolean): string[] =>
    text.split(INI_SECTION).filter((section) => judges.test(section) === isJudges);
  const partOf = (text: string): string =>
    sectionsOf(text, true)
      .map((section) => section.trim())
      .join("\n\n");
  const hooksOf = (text: string): string => (isPackaged && text.match(SETUPTOOLS_HOOK)?.join("\n")) || "";
  return ({ judge, agent }) => {
    if (hooksOf(judge) !== hooksOf(agent)) return judge;
    return partOf(judge) === partOf(agent) ? agent : `${sectionsOf(agent, false).join("")}\n${partOf(judge)}\n`;
  };
}
