import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import test from "node:test";
import { ROOT } from "./support/world.ts";

// Each package may import these, and whatever these may import.
const PACKAGES = {
  records: [],
  store: ["records"],
  repo: ["records"],
  sandbox: ["records"],
  proxy: ["records"],
  stage: ["store", "repo"],
  workspace: ["store", "repo", "sandbox", "proxy"],
  judge: ["workspace", "repo"],
};
const TOOLS = ["dispatch", "doctor", "g5-gate", "grade", "netprobe", "proxy-render", "push-gate", "receipt", "sealane"];
const FOLDERS = [...Object.keys(PACKAGES).map((name) => `packages/${name}`), ...TOOLS.map((name) => `tools/${name}`)];

const reachOf = (name) => PACKAGES[name].flatMap((direct) => [direct, ...reachOf(direct)]);

function sourcesOf(folder) {
  const names = readdirSync(join(ROOT, folder, "src"), { recursive: true }).filter((name) => name.endsWith(".ts"));
  return names.map((name) => join(folder, "src", name)).map((path) => [path, readFileSync(join(ROOT, path), "utf8")]);
}

/** The imports of a package that reach another one outside `allowed`, by name or by path. */
function strayImports(folder, allowed) {
  return sourcesOf(folder).flatMap(([path, text]) =>
    [...text.matchAll(/(?:from |import\(|import )"(@sealane\/([^"/]+)[^"]*|\.\.?\/[^"]+)"/g)]
      .filter(([, target, name]) =>
        name ? !allowed.includes(name) : !relative(ROOT, resolve(ROOT, dirname(path), target)).startsWith(`${folder}/`),
      )
      .map(([, target]) => `${path} imports ${target}`),
  );
}

test("the workspace holds these packages and tools, and each tool is built", () => {
  assert.deepEqual(readdirSync(join(ROOT, "packages")), Object.keys(PACKAGES).toSorted());
  assert.deepEqual(readdirSync(join(ROOT, "tools")), TOOLS);
  assert.deepEqual(readdirSync(join(ROOT, "dist/bin")), TOOLS);
});

test("a package imports only the packages beneath it", () => {
  assert.deepEqual(
    Object.keys(PACKAGES).flatMap((name) => strayImports(`packages/${name}`, reachOf(name))),
    [],
  );
});

test("no tool but sealane imports another tool", () => {
  const allowedFor = (name) => [...Object.keys(PACKAGES), ...(name === "sealane" ? TOOLS : [])];
  assert.deepEqual(
    TOOLS.flatMap((name) => strayImports(`tools/${name}`, allowedFor(name))),
    [],
  );
});

test("the check sees an import that is not allowed", () => {
  assert.notDeepEqual(strayImports("packages/stage", ["records"]), []);
});

test("nothing outside the sandbox package asks which engine it has", () => {
  const asking = FOLDERS.flatMap(sourcesOf).filter(([, text]) => /engine\s*[!=]==?\s*"/.test(text));
  // The schema of the settings is data, which sandbox cannot hold because records imports nothing.
  const outside = asking.filter(([path]) => !/^packages\/(sandbox\/|records\/src\/config\/sandbox\.ts)/.test(path));
  assert.deepEqual(
    outside.map(([path]) => path),
    [],
  );
});

test("only sealane loads Sealane's own code late, which elsewhere would slow every start", () => {
  const late = FOLDERS.flatMap(sourcesOf).filter(([, text]) => /\bimport\("(\.|@sealane\/)/.test(text));
  assert.deepEqual(late.map(([path]) => path).toSorted(), [
    "tools/sealane/src/commands/demo.ts",
    "tools/sealane/src/commands/init.ts",
    "tools/sealane/src/index.ts",
  ]);
});
