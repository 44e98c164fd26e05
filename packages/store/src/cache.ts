import { existsSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { BUILD, digestOfJson, hexOf } from "@sealane/records";
import { cacheCap, trimFolders } from "./cleanup/cache-entries.ts";
import { touch, writeAtomically } from "./files.ts";
import { type Lock, waitForLock, withLock } from "./lock.ts";
import type { Scratch } from "./scratch.ts";

/** Everything that a result depends on, less Sealane's own code, which the cache adds. */
export interface CacheKey {
  kind: string;
  inputs: object;
}

interface ValueOptions<Value> {
  signal?: AbortSignal;
  /** Whether a stored value may serve. */
  usable?(value: Value): boolean;
  /** Whether a new value may be stored. Errors and timeouts may not. */
  keep?(value: Value): boolean;
}

// Another process may be running a setup or a test suite for the same entry.
const BUILD_WAIT_MS = 4 * 60 * 60 * 1000;

/** The one cache. Entries are published atomically, and each is made once however many jobs ask at once. */
export class Cache {
  readonly root: string;
  readonly #scratch: Scratch;
  readonly #inUse = new Map<string, Lock>();

  constructor(root: string, scratch: Scratch) {
    this.root = root;
    this.#scratch = scratch;
  }

  get<Value>(key: CacheKey): Value | undefined {
    try {
      const path = `${this.#pathOf(key)}.json`;
      const value = JSON.parse(readFileSync(path, "utf8")) as Value;
      touch(path);
      return value;
    } catch {
      // The cache is disposable, so an entry that cannot be read is a miss.
      return undefined;
    }
  }

  set(key: CacheKey, value: unknown): void {
    mkdirSync(this.root, { recursive: true });
    writeAtomically(`${this.#pathOf(key)}.json`, JSON.stringify(value), this.#scratch.path);
  }

  async value<Value>(
    key: CacheKey,
    compute: () => Promise<Value>,
    { signal, usable = () => true, keep = () => true }: ValueOptions<Value> = {},
  ): Promise<{ value: Value; reused: boolean }> {
    const stored = (): { value: Value; reused: boolean } | undefined => {
      const value = this.get<Value>(key);
      return value !== undefined && usable(value) ? { value, reused: true } : undefined;
    };
    const make = async (): Promise<{ value: Value; reused: boolean }> => {
      const value = await compute();
      if (keep(value)) this.set(key, value);
      return { value, reused: false };
    };
    return stored() ?? this.#alone(this.#pathOf(key), signal, async () => stored() ?? make());
  }

  /** The path of a folder that `build` fills once. It must not be changed, and stays while the state is open. */
  async folder(key: CacheKey, build: (folder: string) => Promise<void>, signal?: AbortSignal): Promise<string> {
    const path = this.#pathOf(key);
    await this.#markInUse(path, signal);
    if (existsSync(path)) return path;
    return this.#alone(path, signal, async () => {
      if (existsSync(path)) return path;
      trimFolders(this.root, cacheCap());
      await this.#scratch.use(async (folder) => {
        await build(folder);
        renameSync(folder, path);
      });
      return path;
    });
  }

  close(): void {
    for (const lock of this.#inUse.values()) lock.release();
    this.#inUse.clear();
  }

  #pathOf({ kind, inputs }: CacheKey): string {
    return join(this.root, `${kind}-${hexOf(digestOfJson({ inputs, code: BUILD.code }))}`);
  }

  async #markInUse(path: string, signal: AbortSignal | undefined): Promise<void> {
    if (this.#inUse.has(path)) return;
    mkdirSync(this.root, { recursive: true });
    const lock = await waitForLock(`${path}.use`, { timeoutMs: BUILD_WAIT_MS, shared: true, signal });
    touch(`${path}.use`);
    this.#inUse.get(path)?.release();
    this.#inUse.set(path, lock);
  }

  async #alone<Result>(path: string, signal: AbortSignal | undefined, work: () => Promise<Result>): Promise<Result> {
    mkdirSync(this.root, { recursive: true });
    const lock = `${path}.lock`;
    return withLock(lock, { timeoutMs: BUILD_WAIT_MS, signal }, () =>
      work().finally(() => rmSync(lock, { force: true })),
    );
  }
}
