import { posix } from "node:path";
import { pathOrFolderMatcher, type PinnedVerify } from "@sealane/records";
import type { TreeChange, Trees } from "@sealane/repo";
import memoize from "memoize";
import { type Survey, textOf } from "../../entries.ts";
import { isTestFile } from "../../kinds.ts";
import { isHeader, isSource, type Patch, stemOf } from "./sources.ts";

export const CMAKE_FILE = /(^|\/)CMakeLists\.txt$|\.cmake(\.in)?$/;

export interface ProjectSigns {
  trees: Pick<Trees, "read">;
  changes: TreeChange[];
  hidden: TreeChange[];
  verify: Pick<PinnedVerify, "protected">;
  surveyBase: Survey;
}

/** What one build file does not show. */
export interface Project {
  patch(): Promise<Patch>;
  /** What `read` finds in the base's files at such paths. It is stored as JSON, by `subject`. */
  learn<Facts>(subject: string, isWanted: (path: string) => boolean, read: (texts: string[]) => Facts): Promise<Facts>;
  /** The paths of the base's and the hidden tests' Python files. */
  pythonFiles(): Promise<string[]>;
  /** The names of the judge's headers that lie in a folder of their own, where only the include path leads. */
  judgeHeaders(): Promise<Set<string>>;
  usesCmake(): Promise<boolean>;
}

export function projectOf({ trees, changes, hidden, verify, surveyBase }: ProjectSigns): Project {
  const [isProtected, hiddenPaths] = [pathOrFolderMatcher(verify.protected), new Set(pathsOf(hidden))];
  const isOfTests = (path: string): boolean => isTestFile(path) || isProtected(path);
  const isJudges = (path: string): boolean => isOfTests(path) || hiddenPaths.has(path);
  const judgeFiles = memoize(async () => [
    ...(await surveyBase({ kind: "judge-sources", inputs: { protected: verify.protected } }, (files) =>
      pathsOf(files).filter((path) => isSource(posix.basename(path)) && isOfTests(path)),
    )),
    ...hiddenPaths,
  ]);
  return {
    patch: memoize(async () => {
      const own = changes.filter(({ path }) => !isJudges(path));
      const [added, deleted] = [
        pathsOf(own.filter(({ before }) => !before)),
        pathsOf(own.filter(({ after }) => !after)),
      ];
      return {
        isJudges,
        judgeStems: new Set(stemsOf((await judgeFiles()).filter((path) => !isHeader(path)))),
        added: new Set(added),
        deleted: new Set(deleted),
        deletedStems: new Set(stemsOf(deleted)),
      };
    }),
    learn: memoize((subject, isWanted, read) =>
      surveyBase({ kind: "build-facts", inputs: { subject } }, async (files) =>
        read(await Promise.all(files.filter(({ path }) => isWanted(path)).map((entry) => textOf(trees, entry)))),
      ),
    ),
    pythonFiles: memoize(async () => [
      ...(await surveyBase({ kind: "python-files" }, (files) => pathsOf(files).filter(isPython))),
      ...[...hiddenPaths].filter(isPython),
    ]),
    judgeHeaders: memoize(async () => {
      const headers = (await judgeFiles()).filter((path) => isHeader(path) && !/(^|\/)tests?\/[^/]+$/.test(path));
      return new Set(headers.map((path) => posix.basename(path)));
    }),
    usesCmake: memoize(() =>
      surveyBase({ kind: "uses-cmake" }, (files) => files.some(({ path }) => CMAKE_FILE.test(path))),
    ),
  };
}

const pathsOf = (files: { path: string }[]): string[] => files.map(({ path }) => path);

const isPython = (path: string): boolean => path.endsWith(".py");

function stemsOf(paths: string[]): string[] {
  return paths
    .map((path) => posix.basename(path))
    .filter(isSource)
    .map(stemOf);
}
