const LISTED = 100;

/** A field for a list that may be long: absent if the list is empty, else its length and its start. */
export function somePaths(paths: readonly string[]): { count: number; paths: string[] } | undefined {
  return paths.length > 0 ? { count: paths.length, paths: paths.slice(0, LISTED) } : undefined;
}
