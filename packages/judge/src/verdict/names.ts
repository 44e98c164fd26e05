import { nameMatcher } from "@sealane/records";
import { dottedPrefixes, SEPARATOR, type TestCase } from "../reports/test-case.ts";
import { groupsOf } from "./tally.ts";

type Index = Map<string, TestCase[]>;

/** Finds every occurrence of a test, by its id in the report or by what its runner calls it. */
export function testFinder(tests: readonly TestCase[]): (name: string) => TestCase[] {
  const real = tests.filter(({ standIn, outcome }) => !standIn || outcome !== "passed");
  const exact = index(real, (test) => spellingsOf(test.scope, test.name));
  let loose: Index | undefined;
  let beneath: Index | undefined;
  const inFile = (module: string | undefined): TestCase[] | undefined => {
    // A report has dotted names only, so all that lies beneath the module counts: it may be a class of any name.
    const found = module ? (beneath ??= index(real, (test) => dottedPrefixes(ownerOf(test)))).get(module) : undefined;
    return module && found?.some((test) => possibleModules(test).includes(module)) ? found : undefined;
  };
  return (given) => {
    const names = [given.trim(), ...asReported(given.trim())];
    const found = lookUp(exact, names) ?? inFile(moduleAt(given.trim()));
    if (found) return found;
    loose ??= index(real, looseSpellingsOf);
    return lookUp(loose, names) ?? cutShort(loose, names);
  };
}

/** Tells the tests that any of these patterns cover. */
export function testMatcher(patterns: readonly string[]): (test: TestCase) => boolean {
  if (patterns.length === 0) return () => false;
  const matchesName = nameMatcher(patterns.flatMap((pattern) => [pattern, ...asReported(pattern)]));
  const modules = new Set(patterns.flatMap((pattern) => moduleAt(pattern) ?? []));
  const matchesModule = nameMatcher([...modules]);
  return (test) =>
    spellingsOf(test.scope, test.name).some(matchesName) ||
    possibleModules(test).some((module) => modules.has(module)) ||
    // `*.py` has become `*`, which would cover another runner's tests too.
    (test.isPytest === true && matchesModule(moduleOf(ownerOf(test))));
}

/** A Python class's module, if its name is capitalised as usual. */
export function moduleOf(owner: string): string {
  const parts = owner.split(".");
  const last = parts.findLastIndex((part) => !/^[A-Z]\w*$/.test(part));
  return parts.slice(0, Math.max(0, last) + 1).join(".");
}

/** A file's name may be capitalised too. */
function possibleModules(test: TestCase): string[] {
  const { length } = moduleOf(ownerOf(test));
  return dottedPrefixes(ownerOf(test)).filter((prefix) => prefix.length >= length);
}

/** The module of a pytest file's path. */
function moduleAt(path: string): string | undefined {
  return /^(?:\.\/)?([^:[]+)\.py$/.exec(path)?.[1]?.replaceAll("/", ".");
}

/** pytest names the record of a file that did not load after its module. */
function ownerOf({ scope, name, standIn }: TestCase): string {
  return scope[0] ?? (standIn ? name : "");
}

function spellingsOf(scope: readonly string[], name: string): string[] {
  return [name, ...[SEPARATOR, " ", ".", "::", "#", " › "].map((separator) => [...scope, name].join(separator))];
}

/** A test with parameters also answers to its name without them, or cut at a space as SWE-bench does. */
function looseSpellingsOf(test: TestCase): string[] {
  const { scope, name } = test;
  const stem = /^[\w:.]+(?=[[(])/.exec(name)?.[0];
  const cut = /^[\w:.]+\[\S*(?=\s)/.exec(name)?.[0];
  const shortened = [stem, cut].flatMap((each) => (each ? [each, [...scope, each].join(SEPARATOR)] : []));
  return [...shortened, ...groupsOf(test)];
}

/** Turns the ids of pytest and unittest into the report's. */
function asReported(name: string): string[] {
  const [, method, owner] = /^(\w+) \(([\w.]+)\)$/.exec(name) ?? [];
  if (method && owner) return [owner, owner.replace(/\.\w+$/, "")].map((scope) => scope + SEPARATOR + method);

  const [, file, path, parameters = ""] = /^(?:\.\/)?([^[]+?)\.py::([^[]+)(\[.*)?$/s.exec(name) ?? [];
  if (!file || !path) return [];
  const parts = [file.replaceAll("/", "."), ...path.split("::").filter((part) => part !== "()")];
  return [parts.slice(0, -1).join(".") + SEPARATOR + parts.at(-1) + parameters, parts.join(".") + parameters];
}

function cutShort(loose: Index, names: string[]): TestCase[] {
  for (const name of names) {
    const at = name.indexOf("[");
    if (at === -1 || name.endsWith("]")) continue;
    const matches = loose.get(name.slice(0, at))?.filter((test) => test.name.includes(name.slice(at)));
    if (matches?.length) return matches;
  }
  return [];
}

function lookUp(found: Index, names: string[]): TestCase[] | undefined {
  return names.map((name) => found.get(name)).find(Boolean);
}

function index(tests: readonly TestCase[], keysOf: (test: TestCase) => string[]): Index {
  const found: Index = new Map();
  for (const test of tests) {
    for (const key of new Set(keysOf(test))) {
      const known = found.get(key);
      if (known) known.push(test);
      else found.set(key, [test]);
    }
  }
  return found;
}
