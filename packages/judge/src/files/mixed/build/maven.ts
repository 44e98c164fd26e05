import { type Element, elementsOf } from "./maven-elements.ts";
import type { Grammar, Statement } from "./statements.ts";
import { namesTestFramework } from "./test-frameworks.ts";

const HOLDS_DEPENDENCIES = /^\/project(\/dependencyManagement)?\/dependencies$/;
const NEW_ELEMENT = /^\/project\/(properties|dependencies|dependencyManagement(\/dependencies)?) <\/?\w+>$/;
const HOLDS_PROPERTIES = /^\/project(\/profiles\/profile)?\/properties$/;
const LANGUAGE_LEVEL = /\/properties\/maven\.compiler\.(source|target|release)$/;
const VERSION_FIELD = /<version>[^<]*<\/version>/g;
const SCOPE_ON_TEST_PATH = /<scope>(test|compile)<\/scope>/;

/** What the base's poms say. */
export interface MavenFacts {
  /** The artifacts that they build. */
  modules: string[];
  /** The properties that may steer the tests, whatever they are called. */
  pinned: string[];
}

export function mavenFactsOf(files: string[]): MavenFacts {
  const elements = files.flatMap(elementsOf);
  return { modules: textsAt("/project/artifactId", elements), pinned: pinnedProperties(elements) };
}

export function maven(facts: MavenFacts): Grammar {
  const modules = new Set(facts.modules);
  return {
    statementsOf(file) {
      const elements = elementsOf(file);
      const pinned = new Set([...facts.pinned, ...pinnedProperties(elements)]);
      // A parent from elsewhere chooses the versions of Surefire and JUnit.
      const hasOwnParent = textsAt("/project/parent/artifactId", elements).every((name) => modules.has(name));
      return elements.map((element): Statement => {
        const { text, said, path, version } = element;
        if (element.isDependency) return dependencyOf(element, modules);
        const isFree = version === "version" && (path === "/project" || (path === "/project/parent" && hasOwnParent));
        if (isFree || (isVersionProperty(element) && !pinned.has(version ?? "")))
          return { text, key: `${path} ${version}`, mayBeNew: path === "/project/properties" };
        return { text, key: said && `${path} ${said}`, mayBeNew: NEW_ELEMENT.test(`${path} ${said}`) };
      });
    },
  };
}

function dependencyOf(element: Element, modules: ReadonlySet<string>): Statement {
  const { text, said, path } = element;
  const whole = said.replaceAll(" ", "");
  const fields = whole.replace(VERSION_FIELD, "");
  const [group, artifact = ""] = [/<groupId>([^<]*)/, /<artifactId>([^<]*)/].map((field) => field.exec(fields)?.[1]);
  const subject = `${path} ${group} ${artifact}`;
  // The project's own modules change their version together.
  if (steersTests(element)) return { text, subject, key: `${path} ${modules.has(artifact) ? fields : whole}` };
  const unscoped = fields.replace(SCOPE_ON_TEST_PATH, "");
  // Of what the tests need, only the version may change, and whether the product has it too.
  const admits = ([other]: string[]): boolean => !fields.includes("<scope>test") || other === unscoped;
  return {
    text,
    subject,
    key: subject,
    words: [unscoped],
    admits,
    mayBeNew: artifact !== "" && HOLDS_DEPENDENCIES.test(path),
  };
}

/** A plug-in's dependency, or one that may be a test framework, exclude one, or set its version. */
function steersTests({ said, path }: Element): boolean {
  const names = said.match(/(?<=<(groupId|artifactId)>)[^<]*/g) ?? [];
  const mayBeAny = (name: string): boolean => /\*|\$(?!\{(project\.groupId|scala\.binary\.version)\})/.test(name);
  const isBom = /<scope> ?(import|[^<]*\$)/.test(said);
  return isBom || path.includes("/plugin") || names.some((name) => namesTestFramework(name) || mayBeAny(name));
}

/** An older Surefire finds no JUnit 5 test, and passes. */
function isVersionProperty({ path, version }: Element): boolean {
  return !!version && HOLDS_PROPERTIES.test(path) && !/plugin/i.test(version) && !namesTestFramework(version);
}

/** Those that are read, also through others, by anything but the product's dependencies and versions. */
function pinnedProperties(elements: Element[]): string[] {
  const [pinned, aliases] = [new Set<string>(), new Map<string | undefined, string[]>()];
  for (const element of elements) {
    const { said, path, version, isDependency } = element;
    const isHarmless = isDependency ? !steersTests(element) : path === "/project" || LANGUAGE_LEVEL.test(path);
    const isAlias = isVersionProperty(element);
    if (isAlias && !aliases.has(version)) aliases.set(version, []);
    for (const name of said.match(/(?<=\$\{)[\w.-]+/g) ?? []) {
      if (isAlias) aliases.get(version)?.push(name);
      else if (!isHarmless) pinned.add(name);
    }
  }
  for (const name of pinned) for (const other of aliases.get(name) ?? []) pinned.add(other);
  return [...pinned];
}

function textsAt(wanted: string, elements: Element[]): string[] {
  return elements.flatMap(({ said, path }) => (path === wanted && /^[^<]/.test(said) ? [said] : []));
}
