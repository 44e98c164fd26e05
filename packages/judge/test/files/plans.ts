import { isWithin } from "@sealane/records";
import { CMAKE_FILE } from "../../src/files/mixed/build/project.ts";
import { planFiles } from "../../src/files/plan.ts";
import { testScriptOf } from "../../src/files/reach/cmake-tests.ts";
import { reachOf } from "../../src/files/reach/reach.ts";

// An entry's content serves as its object id.
const entry = (path, content) =>
  content === null || content === undefined ? undefined : { path, mode: "100644", oid: content };

/** Plans for a base and the files that a patch sets, or removes with null. */
export async function plan(base, patch, { command = "true", hidden = {}, ...verify } = {}) {
  const changesOf = (files) =>
    Object.entries(files).map(([path, content]) => ({
      path,
      before: entry(path, base[path]),
      after: entry(path, content),
    }));
  const files = Object.entries(base).map(([path, content]) => entry(path, content));
  const trees = {
    read: async (oids) => oids.map((oid) => Buffer.from(oid)),
    list: async (_, [under]) => files.filter(({ path }) => isWithin(path, under)),
    ignored: async () => [],
  };
  const reach = await reachOf(
    command,
    async (paths) => paths.filter((path) => path in base).map((path) => ({ path, text: base[path], isLink: false })),
    async () =>
      files.filter(({ path }) => CMAKE_FILE.test(path)).map(({ path, oid }) => testScriptOf({ path, text: oid })),
  );
  const made = await planFiles({
    trees,
    verify: { protected: [], editable: [], ...verify },
    reach,
    baseTests: async () => undefined,
    surveyBase: async (_, learn) => learn(files),
    changes: changesOf(patch),
    hidden: changesOf(hidden),
  });
  const judged = {
    ...base,
    ...patch,
    ...Object.fromEntries(made.edits.map((edit) => [edit.path, edit.remove ? null : String(edit.content ?? edit.oid)])),
  };
  return { ...made, judged };
}

export const filled = (paths, content) => Object.fromEntries(paths.map((path) => [path, content]));
export const words = (text) => text.trim().split(/\s+/).toSorted();
