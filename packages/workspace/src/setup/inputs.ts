import { posix } from "node:path";
import { pathOrFolderMatcher, type Setup } from "@sealane/records";
import { foldersAbove, type TreeChange } from "@sealane/repo";

const MANIFESTS = `
  package.json package-lock.json npm-shrinkwrap.json pnpm-lock.yaml pnpm-workspace.yaml yarn.lock bun.lock bun.lockb
  deno.json deno.lock pyproject.toml setup.py setup.cfg requirements*.txt requirements/*.txt constraints*.txt Pipfile
  Pipfile.lock poetry.lock uv.lock pdm.lock pylock.toml environment.yml Cargo.toml Cargo.lock go.mod go.sum go.work
  Gemfile Gemfile.lock *.gemspec composer.json composer.lock pom.xml *.gradle *.gradle.kts gradle.lockfile
  *.versions.toml mix.exs mix.lock *.csproj packages.lock.json Package.swift Package.resolved pubspec.yaml pubspec.lock`
  .trim()
  .split(/\s+/)
  .map((name) => `**/${name}`);

/** The first change that could give setup another result. `read` is what it read on the base, or null if unknown. */
export function changedInput(setup: Setup, read: string[] | null, changes: TreeChange[]): string | undefined {
  if (changes.length === 0) return undefined;
  const isDeclared = pathOrFolderMatcher(setup.inputs ?? MANIFESTS);
  const declared = changes.find(({ path }) => isDeclared(path));
  if (declared || setup.inputs) return declared?.path;
  if (!read) return changes[0]?.path;

  // A submodule changes as one path, the folder above its files.
  const wasRead = new Set([...read, ...foldersAbove(read)]);
  const sources = new Set(read.filter((path) => !isDeclared(path)).map(neighbourhoodOf));
  const isInput = ({ path, before }: TreeChange): boolean =>
    before ? wasRead.has(path) || UNTRACKABLE.test(path) : sources.has(neighbourhoodOf(path)) || SETTINGS.test(path);
  return changes.find(isInput)?.path;
}

// A name that is not UTF-8, which the list of reads cannot spell.
const UNTRACKABLE = /\\x/;

// Installers look for these, so a new one matters though nothing like it was read.
const SETTINGS = /(^|\/)(\.npmrc|\.yarnrc(\.yml)?|\.pnpmfile\.[cm]js|binding\.gyp|build\.rs|patches\/[^/]+\.patch)$/;

// A build that read sources would have read a new one too: in the same top folder, or of the same type at the root.
function neighbourhoodOf(path: string): string {
  return path.includes("/") ? path.slice(0, path.indexOf("/") + 1) : posix.extname(path);
}
