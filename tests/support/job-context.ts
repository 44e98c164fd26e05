import { setMaxListeners } from "node:events";
import { setupSchema } from "../../packages/records/src/index.ts";
import { State } from "../../packages/store/src/index.ts";

/** Gives this process a world's environment, and more, until the test ends. */
export function enterWorld(t, world, extra = {}) {
  const before = { ...process.env };
  const become = (env) => {
    for (const name of Object.keys(process.env)) delete process.env[name];
    Object.assign(process.env, env);
  };
  become({ ...world.env, ...extra });
  t.after(() => become(before));
}

/** What a stage would hand to `withWorkspace` for a job on the world's `repo`. It keeps the notes and the live output. */
export function jobContext(world, { setup, ...fields } = {}, state = new State(world.state).create()) {
  const [base, tree] = world.git("rev-parse", "HEAD", "HEAD^{tree}").split("\n");
  const job = { id: "job", repo: world.path("repo"), base, base_tree: tree, sandbox: {}, private_paths: [], ...fields };
  const { signal } = new AbortController();
  setMaxListeners(0, signal);
  const notes = [];
  const shown = [];
  return {
    job: { ...job, setup: setup && setupSchema.parse(setup) },
    state,
    fresh: false,
    signal,
    note: (message) => notes.push(message),
    live: (chunk) => shown.push(chunk),
    notes,
    shown,
  };
}

/** A task that runs a shell string. */
export const shell = (script, fields = {}) => ({ argv: ["sh", "-c", script], timeoutMs: 200_000, ...fields });

/** The base with some files set, or removed where the content is null. */
export function treeWith({ trees }, files) {
  const edits = Object.entries(files).map(([path, content]) =>
    content === null ? { path, remove: true } : { path, mode: "100644", content: Buffer.from(content) },
  );
  return trees.edit(trees.base.tree, edits);
}
