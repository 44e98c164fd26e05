import { join } from "node:path";
import { build } from "esbuild";
import { writeCodeCache } from "./code-cache.mjs";
import { buildInfo, root } from "./info.mjs";
import { loadOnFirstUse } from "./load-on-first-use.mjs";
import { nativeLocks } from "./native-locks.mjs";

export const lib = join(root, "dist/lib");

// Most runs need few of these, so each is a bundle of its own, which the launcher reads when it is required.
const APART =
  /^(@secretlint\/(core|profiler|secretlint-rule-.*)|ajv(\/dist\/2020\.js)?|dockerode|execa|htmlparser2|https?-proxy-agent|ipaddr\.js|smol-toml|tap-parser|tar|yaml)$/;

const OPTIONS = {
  bundle: true,
  platform: "node",
  target: "node20",
  format: "cjs",
  // The launcher's scripts have no module loader, so import() becomes a lazy require().
  supported: { "dynamic-import": false },
  minifyWhitespace: true,
  minifySyntax: true,
  // A profile needs the names.
  minifyIdentifiers: !process.env.KEEP_NAMES,
  legalComments: "eof",
  banner: { js: '(function (module, require, __filename, __dirname) { "use strict"; var exports = module.exports;' },
  footer: { js: "})" },
  // Libraries hand import.meta.url to createRequire and fileURLToPath only, and never read beside it.
  define: { SEALANE_BUILD: JSON.stringify(buildInfo()), "import.meta.url": '"file:///sealane/dist/lib/tool.js"' },
  // ssh2 runs without its optional addons.
  external: ["./apart-*", "cpu-features", "*.node"],
  logLevel: "warning",
};

// What the tools' libraries would load at every start. Those that are kept apart stay as they are.
const STAND_INS = {
  assert: join(import.meta.dirname, "stand-ins/assert.mjs"),
  "escalade/sync": join(import.meta.dirname, "stand-ins/escalade.mjs"),
  "string-width": join(import.meta.dirname, "stand-ins/string-width.mjs"),
  "readable-stream": "node:stream",
};

const libraries = new Map();

function keepApart(own) {
  return {
    name: "keep-apart",
    setup(bundler) {
      bundler.onResolve({ filter: APART }, ({ path, resolveDir }) => {
        const name = `apart-${path.replace(/\W+/g, "-")}`;
        if (name === own) return undefined;
        const contents = `module.exports = require(${JSON.stringify(path)});`;
        if (!libraries.has(name)) libraries.set(name, bundle(name, { contents, resolveDir }));
        return { path: `./${name}`, external: true, sideEffects: false };
      });
    },
  };
}

/** Writes dist/lib/NAME.js and its code cache. */
export async function bundle(name, entry) {
  const outfile = join(lib, `${name}.js`);
  const alias = name.startsWith("apart-") ? {} : STAND_INS;
  await build({ ...OPTIONS, alias, outfile, stdin: entry, plugins: [nativeLocks, loadOnFirstUse, keepApart(name)] });
  writeCodeCache(outfile);
}
