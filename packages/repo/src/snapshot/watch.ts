import { lstatSync } from "node:fs";
import type { RawPath } from "@sealane/records";

/** A path that could not be filled, and the places in the source that fetching it would change. */
export interface Wanted {
  path: RawPath;
  places: string[];
}

/** Such a place, and when it last changed. */
export type Watched = [place: string, changed: number];

export function watch(place: string): Watched {
  try {
    return [place, lstatSync(place, { throwIfNoEntry: false })?.mtimeMs ?? 0];
  } catch {
    return [place, 0];
  }
}
