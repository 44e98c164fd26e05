import { posix } from "node:path";
import { pathOrFolderMatcher, type PinnedVerify } from "@sealane/records";
import type { TreeChange, Trees } from "@sealane/repo";
import memoize from "memoize";
import { type Survey, textOf } from "../../entries.ts";
import { isTestFile } from "../../kinds.ts";
import type { Reach } from "../../reach/reach.ts";
import { testProgramsIn } from "./cmake.ts";
import { isSource, stemOf } from "./sources.ts";

export const CMAKE_FILE = /(^|\/)CMakeLists\.txt$|\.cmake$/;

export interface ProjectSigns {
  trees: Pick<Trees, "read">;
  reach: Reach;
  changes: TreeChange[];
  verify: Pick<PinnedVerify, "protected">;
  surveyBase: Survey;
}

/** What one build file does not show. */
export interface Project {
  /** The stems of the sources that the patch deletes, but for those that one of the judge's has too. */
  deletedSources(): Promise<Set<string>>;
  cmakeTestPrograms(): Promise<Set<string>>;
  /** Whether the base's build would read a new file of this name as a part of its program. */
  wouldLoad(path: string): Promise<boolean>;
}

export function projectOf({ trees, reach, changes, verify, surveyBase }: ProjectSigns): Project {
  const judgeSources = (): Promise<string[]> =>
    surveyBase({ kind: "judge-sources", inputs: { protected: verify.protected } }, (files) => {
      const isProtected = pathOrFolderMatcher(verify.protected);
      return stemsOf(files.filter(({ path }) => isTestFile(path) || isProtected(path)));
    });
  const cmakeProject = memoize(() =>
    surveyBase({ kind: "cmake-project" }, async (files) => {
      const lists = files.filter(({ path }) => CMAKE_FILE.test(path));
      const texts = await Promise.all(lists.map((entry) => textOf(trees, entry)));
      return { exists: lists.length > 0, testPrograms: texts.flatMap(testProgramsIn) };
    }),
  );
  // As in `-include $(OBJS:.o=.d)`.
  const includesDependencies = [...reach.files].some((file) => /\.d(?![\w./])/.test(file));
  return {
    deletedSources: memoize(async () => {
      const deleted = stemsOf(changes.filter(({ after }) => !after));
      const judges = new Set(deleted.length > 0 ? await judgeSources() : []);
      return new Set(deleted.filter((stem) => !judges.has(stem)));
    }),
    cmakeTestPrograms: memoize(async () => new Set((await cmakeProject()).testPrograms)),
    // `find_package` and `include` search the project's folders of modules before CMake's own.
    wouldLoad: async (path) =>
      path.endsWith(".cmake") ? (await cmakeProject()).exists : includesDependencies && path.endsWith(".d"),
  };
}

function stemsOf(files: { path: string }[]): string[] {
  return files
    .map(({ path }) => posix.basename(path))
    .filter(isSource)
    .map(stemOf);
}
