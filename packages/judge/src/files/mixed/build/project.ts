import { posix } from "node:path";
import { pathOrFolderMatcher, type PinnedVerify } from "@sealane/records";
import type { TreeChange, Trees } from "@sealane/repo";
import memoize from "memoize";
import { type Survey, textOf } from "../../entries.ts";
import { isTestFile } from "../../kinds.ts";
import { testProgramsIn } from "./cmake.ts";
import { isSource, stemOf } from "./sources.ts";

export const CMAKE_FILE = /(^|\/)CMakeLists\.txt$|\.cmake(\.in)?$/;

export interface ProjectSigns {
  trees: Pick<Trees, "read">;
  changes: TreeChange[];
  verify: Pick<PinnedVerify, "protected">;
  surveyBase: Survey;
}

/** What one build file does not show. */
export interface Project {
  /** The stems of the sources that the patch deletes, but for those that one of the judge's has too. */
  deletedSources(): Promise<Set<string>>;
  cmakeTestPrograms(): Promise<Set<string>>;
  /** The stems of the judge's sources. */
  judgeSources(): Promise<Set<string>>;
  usesCmake(): Promise<boolean>;
}

export function projectOf({ trees, changes, verify, surveyBase }: ProjectSigns): Project {
  const judgeSources = memoize(
    async () =>
      new Set(
        await surveyBase({ kind: "judge-sources", inputs: { protected: verify.protected } }, (files) => {
          const isProtected = pathOrFolderMatcher(verify.protected);
          return stemsOf(files.filter(({ path }) => isTestFile(path) || isProtected(path)));
        }),
      ),
  );
  const cmakeProject = memoize(() =>
    surveyBase({ kind: "cmake-project" }, async (files) => {
      const lists = files.filter(({ path }) => CMAKE_FILE.test(path));
      const texts = await Promise.all(lists.map((entry) => textOf(trees, entry)));
      return { exists: lists.length > 0, testPrograms: texts.flatMap(testProgramsIn) };
    }),
  );
  return {
    deletedSources: memoize(async () => {
      const deleted = stemsOf(changes.filter(({ after }) => !after));
      const judges = deleted.length > 0 ? await judgeSources() : new Set();
      return new Set(deleted.filter((stem) => !judges.has(stem)));
    }),
    cmakeTestPrograms: memoize(async () => new Set((await cmakeProject()).testPrograms)),
    judgeSources,
    usesCmake: async () => (await cmakeProject()).exists,
  };
}

function stemsOf(files: { path: string }[]): string[] {
  return files
    .map(({ path }) => posix.basename(path))
    .filter(isSource)
    .map(stemOf);
}
