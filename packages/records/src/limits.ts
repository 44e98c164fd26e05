export const MIB = 1024 * 1024;

/** Caps that more than one package enforces. docs/jobs.md lists them. */
export const LIMITS = {
  /** One input line. */
  lineBytes: 64 * MIB,
  /** Nesting of one input line. */
  depth: 64,
  promptBytes: 4 * MIB,
  patchBytes: 128 * MIB,
  logBytes: 16 * MIB,
  reportBytes: 128 * MIB,
  /** Any stored object, for writer and reader alike. */
  objectBytes: 256 * MIB,
} as const;
