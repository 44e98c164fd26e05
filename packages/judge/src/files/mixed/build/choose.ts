import { posix } from "node:path";
import type { Reach } from "../../reach/reach.ts";
import type { Merge } from "../merge.ts";
import { cmake } from "./cmake.ts";
import { gradle } from "./gradle.ts";
import { make } from "./make.ts";
import { maven } from "./maven.ts";
import { CMAKE_FILE, type Project } from "./project.ts";
import { setupPy } from "./setup-py.ts";
import { Sources } from "./sources.ts";
import { type Grammar, takingHarmless } from "./statements.ts";

/** How to split a build file of the base, of which all is the judge's but the sources and dependencies. */
export async function buildMergeFor(path: string, reach: Reach, project: Project): Promise<Merge | undefined> {
  const grammar = await grammarOf(path, reach, project);
  return grammar && takingHarmless(grammar);
}

async function grammarOf(path: string, reach: Reach, project: Project): Promise<Grammar | undefined> {
  const name = posix.basename(path);
  const sources = async (): Promise<Sources> => new Sources(path, await project.deletedSources());
  if (/^((GNUm|[Mm])akefile(\.in|\.am)?|.*\.mk)$/.test(name) && runs(reach, /^g?make$/)) return make(await sources());
  if (CMAKE_FILE.test(name)) return cmake(await sources(), await project.cmakeTestPrograms());
  if (name === "pom.xml") return maven;
  if (/^(build|settings)\.gradle(\.kts)?$|^gradle\.properties$/.test(name)) return gradle;
  return name === "setup.py" && reach.files.has(path) ? setupPy(await sources()) : undefined;
}

export function runs({ programs }: Reach, program: RegExp): boolean {
  return [...programs].some((each) => program.test(each));
}
