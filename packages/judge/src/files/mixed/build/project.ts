import { posix } from "node:path";
import type { TreeChange, TreeEntry, Trees } from "@sealane/repo";
import memoize from "memoize";
import { textOf } from "../../entries.ts";
import { isTestFile } from "../../kinds.ts";
import type { Reach } from "../../reach/reach.ts";
import { testProgramsIn } from "./cmake.ts";
import { isSource, stemOf } from "./sources.ts";

export const CMAKE_FILE = /(^|\/)CMakeLists\.txt$|\.cmake$/;

export interface ProjectSigns {
  trees: Pick<Trees, "read">;
  reach: Reach;
  changes: TreeChange[];
  /** The base is slow to list, so this is asked for only where a build needs it. */
  baseFiles(): Promise<TreeEntry[]>;
}

/** What one build file does not show. */
export interface Project {
  /** The stems of the sources that the patch deletes, but for those that one of the judge's has too. */
  deletedSources(): Promise<Set<string>>;
  cmakeTestPrograms(): Promise<Set<string>>;
  /** Whether the base's build would read a new file of this name as a part of its program. */
  wouldLoad(path: string): Promise<boolean>;
}

export function projectOf(signs: ProjectSigns, isProtected: (path: string) => boolean): Project {
  const { trees, reach, changes } = signs;
  const files = memoize(() => signs.baseFiles());
  const cmakeFiles = memoize(async () => (await files()).filter(({ path }) => CMAKE_FILE.test(path)));
  const stemsOf = (some: { path: string }[]): string[] =>
    some
      .map(({ path }) => posix.basename(path))
      .filter(isSource)
      .map(stemOf);
  // As in `-include $(OBJS:.o=.d)`.
  const includesDependencies = [...reach.files].some((file) => /\.d(?![\w./])/.test(file));
  return {
    deletedSources: memoize(async () => {
      const deleted = stemsOf(changes.filter(({ after }) => !after));
      const all = deleted.length > 0 ? await files() : [];
      const judges = new Set(stemsOf(all.filter(({ path }) => isTestFile(path) || isProtected(path))));
      return new Set(deleted.filter((stem) => !judges.has(stem)));
    }),
    cmakeTestPrograms: memoize(async () => {
      const texts = await Promise.all((await cmakeFiles()).map((entry) => textOf(trees, entry)));
      return new Set(texts.flatMap(testProgramsIn));
    }),
    // `find_package` and `include` search the project's folders of modules before CMake's own.
    wouldLoad: async (path) =>
      path.endsWith(".cmake") ? (await cmakeFiles()).length > 0 : includesDependencies && path.endsWith(".d"),
  };
}
