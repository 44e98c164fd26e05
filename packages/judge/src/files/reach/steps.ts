import { posix } from "node:path";
import { type Call, callsOf, pipelinesOf, type Script } from "@sealane/repo";
import { INSIDE } from "@sealane/workspace";

/** One command of a script. */
export interface Step {
  words: string[];
  calls: Call[];
  folder: string;
  /** Its output is captured, piped or saved for another command to check, so it is the subject and not the judge. */
  isObserved: boolean;
  /** The files or folders that it copies to `$REPORT`. */
  reportFiles: string[];
}

const OWN_FOLDER = /\$\(dirname "?\$\{?(0|BASH_SOURCE(\[0\])?)\}?"?\)|\$\{0%\/\*\}/g;
const PASSES_ON = /^(tee|cat|tail|tap-.*)$/;
const FOLDER_LENGTH = 1000;

export function* stepsOf({ text, folder: start, within = "" }: Script): Generator<Step> {
  // A `cd` holds until its subshell ends, so there is one entry for each depth.
  const shells = [{ folder: start, previous: start }];
  for (const pipeline of pipelinesOf(text.replace(OWN_FOLDER, () => `${INSIDE.workspace}/${posix.dirname(within)}`))) {
    const reports = pipeline.some(({ words, output }) => /REPORT/.test(`${words.join(" ")} ${output}`));
    const lastProgram = pipeline.findLastIndex(({ words }) => !PASSES_ON.test(words[0] ?? ""));
    for (const [at, { words, output = "/dev/", isCaptured, depth }] of pipeline.entries()) {
      const { folder, previous } = (shells[depth] ??= shells.at(-1) ?? { folder: start, previous: start });
      shells.length = depth + 1;
      const isKept = !PASSES_ON.test(pipeline[at + 1]?.words[0] ?? "cat") || !output.startsWith("/dev/");
      const calls = callsOf(words);
      const copied = reports && at >= lastProgram && /^(cp|mv|cat)$/.test(calls[0]?.name ?? "") ? calls[0]!.args : [];
      const reportFiles = copied.filter((word) => !/^-|REPORT/.test(word));
      yield { words, calls, folder, isObserved: isCaptured || (isKept && !reports), reportFiles };

      const { program = "", args: [target = "-"] = [] } = calls[0] ?? {};
      if (/^(cd|pushd|popd)$/.test(program))
        shells[depth] = { folder: target === "-" ? previous : enter(folder, target), previous: folder };
    }
  }
}

/** A folder that only the shell could work out is most often the root. */
export function enter(folder: string, target: string): string {
  return target.includes("$") ? "." : resolve(folder, target).slice(0, FOLDER_LENGTH);
}

/** A path from the repository's root. A leading variable is taken for that root, and a test's name is dropped. */
export function resolve(folder: string, word: string): string {
  const path = word.replace(/^(\$\{?\w+\}?|\$\([^)]*\))\//, `${INSIDE.workspace}/`).replace(/::.*/s, "");
  return posix.relative(INSIDE.workspace, posix.resolve(INSIDE.workspace, folder, path)) || ".";
}
