import { tokensOf, withHooks } from "@sealane/repo";
import { callIn } from "./node-runners.ts";

const LINTER = /^(eslint|xo|(semi|ts-)?standard|prettier|biome|oxlint|jshint|tsd|attw|publint)\b|^tsc .*--noEmit/;
const LINT_SCRIPT = /(^|[:_-])(lint|format|style|types|typecheck|typescript)($|[:_-])/;
interface Step {
  words: string[];
  isLint: boolean;
}

/**
 * package.json's test script, with each runner told to write a report. Builds before a runner are kept. Linters, and
 * what follows the last runner, are left out: they give no report, and many need the network.
 */
export function reportingScript(
  scripts: Record<string, unknown>,
): { command: string; runners: string[]; leftOut: string[] } | undefined {
  const steps = stepsOf("test", scripts, new Set());
  const calls = steps.map(({ words }) => callIn(words));
  const last = calls.findLastIndex(Boolean);
  // Steps can be dropped and rewritten only in a plain sequence.
  if (last === -1 || steps.slice(0, last + 1).some(isCompound)) return undefined;

  const runners = calls.flatMap((call) => call?.runner ?? []);
  const isSeveral = runners.length > 1;
  const kept = isSeveral ? ['mkdir "$REPORT"'] : [];
  const leftOut: string[] = [];
  steps.forEach(({ words, isLint }, at) => {
    const [call, line] = [calls[at], words.join(" ")];
    // A failure, which the job may allow, must not keep the later runners' tests out of the report.
    if (call && isSeveral) kept.push(`{ ${call.command(`"$REPORT/${at}.xml"`)} || failed=$?; }`);
    else if (call) kept.push(call.command('"$REPORT"'));
    else (at > last || isLint || LINTER.test(line) ? leftOut : kept).push(line);
  });
  if (isSeveral) kept.push('exit "${failed:-0}"');
  return { command: kept.join(" && "), runners, leftOut };
}

/** A script's steps, with those of its hooks and of the scripts that it runs in their place. Each script counts once. */
function stepsOf(name: string, scripts: Record<string, unknown>, seen: Set<string>, extra: string[] = []): Step[] {
  const script = scripts[name];
  const key = [name, ...extra].join(" ");
  if (typeof script !== "string" || seen.has(key) || seen.size >= 100) return [];
  seen.add(key);
  const lines: string[][] = [[]];
  for (const word of tokensOf(script)) {
    if (/^(&&|;|\n)$/.test(word)) lines.push([]);
    else lines.at(-1)?.push(word);
  }
  lines.at(-1)?.push(...extra);
  const own = lines.flatMap((words): Step[] => {
    const [program = "", called = "", ...rest] = words.filter((word) => !/^(run|--run|-s|--silent|--)$/.test(word));
    if (/^(npm|pnpm|yarn|node)$/.test(program) && Object.hasOwn(scripts, called) && isScriptCall(words))
      return stepsOf(called, scripts, seen, rest);
    return words.length > 0 ? [{ words, isLint: false }] : [];
  });
  const steps = withHooks(name).flatMap((each) => (each === name ? own : stepsOf(each, scripts, seen)));
  return LINT_SCRIPT.test(name) ? steps.map(({ words }) => ({ words, isLint: true })) : steps;
}

function isCompound({ words }: Step): boolean {
  const count = (token: string): number => words.filter((word) => word === token).length;
  return count("||") + count("&") > 0 || count("(") !== count(")") || count("{") !== count("}");
}

function isScriptCall(words: string[]): boolean {
  return (words[0] !== "node" || words[1] === "--run") && !words.some((word) => /^(-w$|--workspace)/.test(word));
}
