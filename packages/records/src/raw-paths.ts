/** A path with one character for each of its bytes, as a name need not be UTF-8. It sorts and splits as git's do. */
export type RawPath = string;

export const rawOf = (path: Buffer | string): RawPath =>
  (typeof path === "string" ? Buffer.from(path) : path).toString("latin1");
export const bytesOf = (raw: string): Buffer => Buffer.from(raw, "latin1");
export const onDisk = (root: string, path: RawPath): Buffer => Buffer.concat([Buffer.from(`${root}/`), bytesOf(path)]);

// `bytesOf` keeps the low byte of a wider character, which could be a dot, a slash or a NUL.
const STRAY_PART = /(?:^|\/)(?:\.{0,2}|[^/]{256,})(?:$|\/)|[\0\u0100-\uffff]/;
const PATH_MAX = 4096;

export const staysInside = (path: RawPath): boolean => path.length < PATH_MAX && !STRAY_PART.test(path);

export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder === "/" ? folder : `${folder}/`);
}

/** The folders that lead to a path, outermost first. */
export function parentsOf(path: RawPath): RawPath[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}
