import { posix } from "node:path";
import { type Reach, runsMake } from "../../reach/reach.ts";
import type { Merge } from "../merge.ts";
import { restateCmake } from "./cmake-restate.ts";
import { cmake, cmakeFactsOf } from "./cmake.ts";
import { gradle, gradleFactsOf } from "./gradle.ts";
import { makeFactsOf } from "./make-facts.ts";
import { make } from "./make.ts";
import { maven, mavenFactsOf } from "./maven.ts";
import { Packages } from "./packages.ts";
import { CMAKE_FILE, type Project } from "./project.ts";
import { setupFactsOf, setupPy } from "./setup-py.ts";
import { Sources } from "./sources.ts";
import { type Grammar, takingHarmless } from "./statements.ts";

const isMakefile = (path: string): boolean => /(^|\/)(GNUm|[Mm])akefile(\.in|\.am)?$|\.mk$/.test(path);
const isCmakeFile = (path: string): boolean => CMAKE_FILE.test(path);
const isPom = (path: string): boolean => posix.basename(path) === "pom.xml";
const isGradleFile = (path: string): boolean =>
  /(^|\/)((build|settings)\.gradle(\.kts)?|gradle\.properties)$/.test(path);

/** How to split a build file of the base, of which all is the judge's but the sources and dependencies. */
export async function buildMergeFor(path: string, reach: Reach, project: Project): Promise<Merge | undefined> {
  const grammar = await grammarOf(path, reach, project);
  return grammar && takingHarmless(grammar);
}

async function grammarOf(path: string, reach: Reach, project: Project): Promise<Grammar | undefined> {
  if (isMakefile(path) && runsMake(reach)) {
    const facts = await project.learn("make", isMakefile, makeFactsOf);
    return make(new Sources(path, await project.patch(), facts.folders), facts);
  }
  if (isCmakeFile(path)) {
    const facts = await project.learn("cmake", isCmakeFile, cmakeFactsOf);
    const sources = new Sources(path, await project.patch(), facts.folders);
    return { ...cmake(sources, facts), restate: (versions) => restateCmake(versions, sources) };
  }
  if (isPom(path)) return maven(await project.learn("maven", isPom, mavenFactsOf));
  if (isGradleFile(path)) return gradle(await project.learn("gradle", isGradleFile, gradleFactsOf));
  return posix.basename(path) === "setup.py" && reach.files.has(path) ? setupGrammarOf(path, project) : undefined;
}

async function setupGrammarOf(path: string, project: Project): Promise<Grammar> {
  const files = new Set(["setup.py", "setup.cfg", "pyproject.toml"].map((name) => posix.join(path, "..", name)));
  const barred = await project.learn(`setup ${path}`, (each) => files.has(each), setupFactsOf);
  const patch = await project.patch();
  return setupPy(new Sources(path, patch), new Packages(path, patch, await project.pythonFiles()), barred);
}
