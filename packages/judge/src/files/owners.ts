import type { TextFile, TreeChange, Trees } from "@sealane/repo";
import { dottedPrefixes, type TestCase } from "../reports/test-case.ts";
import { isFile, textFilesOf } from "./entries.ts";

const TITLE = /\b(?:test|it|specify)\b[\w.]{0,100}(?:\((?:[^()]|\([^()]*\))*\))?\(\s*(["'`])((?:\\.|(?!\1)[^\\])*)\1/g;
const FUNCTION = /\b(?:fn|func|def|void|fun) +(\w+)/g;

/** Tells the tests that belong to these changed files, in either version. */
export async function testsIn(
  trees: Pick<Trees, "read">,
  changes: readonly TreeChange[],
): Promise<(test: TestCase) => boolean> {
  return ownedBy(await sourcesOf(trees, changes));
}

export function sourcesOf(trees: Pick<Trees, "read">, changes: readonly TreeChange[]): Promise<TextFile[]> {
  return textFilesOf(trees, changes.flatMap(({ before, after }) => [before, after]).filter(isFile));
}

/** Many reports name no file. The class then tells, or failing that, the file's text. */
export function ownedBy(files: readonly TextFile[]): (test: TestCase) => boolean {
  const owners = files.map(ownerOf);
  return (test) => owners.some((owns) => owns(test));
}

function ownerOf({ path, text }: TextFile): (test: TestCase) => boolean {
  const module = `.${path.replace(/\.\w+$/, "").replaceAll("/", ".")}`;
  let declares: ((name: string) => boolean) | undefined;
  return ({ file, scope, name }) => {
    if (file) return `/${path}`.endsWith(`/${file}`);
    if (/\.(py|java|kt|scala|groovy)$/.test(path)) {
      const owner = (scope[0] ?? name).replaceAll("$", ".");
      // In Python only a class may follow the module.
      const mayEnd = (prefix: string): boolean =>
        !path.endsWith(".py") || /^[A-Z]?$/.test(owner.charAt(prefix.length + 1));
      return dottedPrefixes(owner).some((prefix) => module.endsWith(`.${prefix}`) && mayEnd(prefix));
    }
    return (declares ??= declaredIn(path, text))(name);
  };
}

function declaredIn(path: string, text: string): (name: string) => boolean {
  if (!/\.[cm]?[jt]sx?$/.test(path)) {
    const functions = new Set([...text.matchAll(FUNCTION)].map(([, name]) => name));
    return (name) =>
      functions.has(
        name
          .replace(/[/[(].*/s, "")
          .split("::")
          .at(-1),
      );
  }
  // A title may be a template, and some runners put the suites' titles before it.
  const titles = [...text.matchAll(TITLE)].map(([, , title = ""]) =>
    title.replace(/\\(.)/g, "$1").split(/\$\{[^}]{0,300}\}|%[sdifjop#]|\$\w+/),
  );
  const fixed = titles.filter((parts) => parts.join("").trim() !== "");
  return (name) =>
    fixed.some((parts) => endsWithTitle(` ${name}`, parts)) ||
    ["'", '"'].some((quote) => text.includes(quote + name + quote));
}

function endsWithTitle(name: string, parts: string[]): boolean {
  if (parts.length === 1) return name.endsWith(` ${parts[0]}`);
  let at = 0;
  for (const part of parts) {
    at = name.indexOf(part, at);
    if (at === -1) return false;
    at += part.length;
  }
  return name.endsWith(parts.at(-1) ?? "");
}
