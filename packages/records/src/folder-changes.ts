/**
 * How a workspace differs from what lies beneath it: what `sandbox` and `repo` hand to each other.
 * Paths are relative to `root`, and are bytes because a file name need not be UTF-8. The top `.git` is left out.
 */
export interface FolderChanges {
  /** A host folder that holds every `written` entry. What an agent wrote there is untrusted. */
  root: string;
  /** Files or whole folders whose former content is gone. They apply before `written`. */
  removed: Buffer[];
  /** Entries other than folders that may differ from before. */
  written: Buffer[];
}
