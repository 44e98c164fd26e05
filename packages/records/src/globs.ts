import picomatch from "picomatch";

const OPTIONS = { dot: true, noextglob: true, nonegate: true, flags: "s" };

// Brackets and parentheses are literal because real paths have them, as in app/(shop)/[id]/page.tsx.
const escapeLiterals = (pattern: string): string => pattern.replace(/[[\]()|+]/g, "\\$&");

// picomatch lets `**` cross a slash only where it is a whole segment.
const spellOutGlobstars = (pattern: string): string =>
  pattern.replace(/(?<=[^/*{,])\*\*|\*\*(?=[^/*},])/g, "{*,*/**/*}");

/** `*` stops at `/`, `**` crosses it, and both match dot files. `dir/` is `dir/**`. */
export function pathMatcher(patterns: readonly string[]): (path: string) => boolean {
  const matches = picomatch(
    patterns.map((pattern) => spellOutGlobstars(escapeLiterals(pattern).replace(/\/$/, "/**"))),
    OPTIONS,
  );
  return (path) => matches(path);
}

/** For lists where a miss would go unnoticed: a name with no wildcard also covers the folder of that name. */
export function pathOrFolderMatcher(patterns: readonly string[]): (path: string) => boolean {
  return pathMatcher(patterns.flatMap((pattern) => (/\*|\/$/.test(pattern) ? [pattern] : [pattern, `${pattern}/`])));
}

/** For names that are not paths, such as models and tests: `*` matches any text, and nothing else is special. */
export function nameMatcher(patterns: readonly string[]): (name: string) => boolean {
  const asOneSegment = (name: string): string => `_${name.replaceAll("/", "\u2215")}`;
  const matches = picomatch(
    patterns.map((pattern) => asOneSegment(pattern).replace(/[^\w\s*\u0080-\uffff]/g, "\\$&")),
    OPTIONS,
  );
  return (name) => patterns.includes(name) || matches(asOneSegment(name));
}
