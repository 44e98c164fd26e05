import { posix } from "node:path";
import { parentsOf } from "@sealane/records";
import { MODE, type TreeChange, type TreeEntry, type Trees } from "@sealane/repo";
import memoize from "memoize";
import { textOf } from "./entries.ts";
import { isTestFile } from "./kinds.ts";
import type { Project } from "./mixed/build/project.ts";
import { isHeader, isSource, stemOf } from "./mixed/build/sources.ts";
import { type Reach, runs, runsMake } from "./reach/reach.ts";
import { shadowsRunner } from "./runner-files.ts";

export interface PlantedSigns {
  trees: Pick<Trees, "read" | "list" | "ignored">;
  baseTree: string;
  reach: Reach;
  changes: TreeChange[];
}

/** These do not make again what seems to be made already. */
const INCREMENTAL = /^(g?make|cmake|ctest|ninja|meson|mvnw?|gradlew?|cargo|tsc)$/;
const COMPILED = /\.(o|lo|class|tsbuildinfo)$/;
const OWN_FOLDERS = [
  { program: /^(mvnw?|cargo)$/, name: /^target$/ },
  { program: /^gradlew?$/, name: /^(build|buildSrc|\.gradle)$/ },
];
const JVM_TEST_LIBRARY = /\bpackage\s+(junit|org\.(?:junit|testng|hamcrest|assertj|mockito|opentest4j))\b/;

/** Tells the new files that the base's build or runner would take for its own, though no file of the judge's changed. */
export class PlantedFiles {
  readonly #signs: PlantedSigns;
  readonly #project: Project;
  readonly #runs = memoize((program: RegExp) => runs(this.#signs.reach, program));
  readonly #baseHas = memoize(
    async (path: string) => (await this.#signs.trees.list(this.#signs.baseTree, [path])).length > 0,
  );
  readonly #ignored = memoize(async () => {
    const { trees, baseTree, changes } = this.#signs;
    const added = changes.flatMap(({ before, after }) => (after && !before ? askedFor(after) : []));
    return new Set(await trees.ignored(baseTree, added));
  });
  // As in `-include $(OBJS:.o=.d)`.
  readonly #includesDependencies = memoize(() =>
    [...this.#signs.reach.files].some((file) => /\.d(?![\w./])/.test(file)),
  );

  constructor(signs: PlantedSigns, project: Project) {
    this.#signs = signs;
    this.#project = project;
  }

  async has(entry: TreeEntry): Promise<boolean> {
    const { path, mode } = entry;
    if (shadowsRunner(path, mode === MODE.link) || (await this.#shadowsJvmLibrary(entry))) return true;
    if (isHeader(path) && (await this.#project.judgeHeaders()).has(posix.basename(path))) return true;
    // `find_package` and `include` search the project's folders of modules before CMake's own.
    if (path.endsWith(".cmake") && (await this.#project.usesCmake())) return true;
    if (runsMake(this.#signs.reach) && (await this.#misleadsMake(path))) return true;
    return this.#runs(INCREMENTAL) && this.#posesAsOutput(entry);
  }

  /** The product's classes stand before the libraries', and a class need not lie in its package's folder. */
  async #shadowsJvmLibrary(entry: TreeEntry): Promise<boolean> {
    if (!/\.(java|kt|groovy|scala)$/.test(entry.path)) return false;
    const [, library] = JVM_TEST_LIBRARY.exec(await textOf(this.#signs.trees, entry)) ?? [];
    if (!library) return false;
    const home = parentsOf(entry.path).find((folder) => `/${folder}`.endsWith(`/${library.replace(".", "/")}`));
    return !(home && (await this.#baseHas(home)));
  }

  async #misleadsMake(path: string): Promise<boolean> {
    const { files, builds } = this.#signs.reach;
    const { dir, name, base, ext } = posix.parse(path);
    // It reads these before a Makefile, and by a built-in rule it makes Makefile anew from Makefile.sh.
    if (/^(GNU)?makefile$/.test(base) || (ext && files.has(posix.join(dir, name)))) return true;
    if (ext === ".d") return this.#includesDependencies();
    const isFoundFirst = isSource(base) && !isHeader(base) && (builds.searchesSources || isTestFile(path));
    return (ext === "" || isFoundFirst) && (await this.#project.patch()).judgeStems.has(stemOf(base));
  }

  async #posesAsOutput(entry: TreeEntry): Promise<boolean> {
    if (COMPILED.test(entry.path)) return true;
    for (const path of parentsOf(`${entry.path}/`))
      if (this.#isProduct(path, path !== entry.path) && !(await this.#baseHas(path))) return true;
    const ignored = await this.#ignored();
    return askedFor(entry).some((path) => ignored.has(path));
  }

  #isProduct(path: string, isFolder: boolean): boolean {
    const isOwnFolder = OWN_FOLDERS.some(({ program, name }) => name.test(posix.basename(path)) && this.#runs(program));
    return this.#signs.reach.builds.makes(path, isFolder) || (isOwnFolder && !/(^|\/)src\//.test(path));
  }
}

/** A link can take the place of a folder that is ignored. */
const askedFor = ({ path, mode }: TreeEntry): string[] => (mode === MODE.link ? [path, `${path}/`] : [path]);
