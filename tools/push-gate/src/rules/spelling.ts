/**
 * A path as the most forgiving file system reads it. macOS ignores case, Unicode form and some invisible characters.
 * Windows ignores case and trailing dots and spaces, and reads a backslash as a slash.
 */
export function fold(path: string): string {
  return path
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .normalize("NFD")
    .toUpperCase()
    .toLowerCase()
    .split(/[/\\]/)
    .map((name) => name.replace(/(?<=[^. ])[. ]+$/, ""))
    .join("/");
}
