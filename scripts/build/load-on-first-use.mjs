import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

// These are slow to load, and many runs never touch them.
const BUILT_IN = ["child_process", "dgram", "dns/promises", "fs/promises", "http", "http2", "net", "zlib"];
const NAMED_EXPORTS = {
  ...Object.fromEntries(BUILT_IN.map((name) => [`node:${name}`, Object.keys(require(`node:${name}`))])),
  execa: ["execa", "execaSync"],
  htmlparser2: ["Parser"],
  "tap-parser": ["Parser"],
  tar: ["create", "Header", "Parser"],
};

function standInFor(library) {
  const real = `require("${library}")`;
  return `for (const name of ${JSON.stringify(NAMED_EXPORTS[library])}) {
    Object.defineProperty(exports, name, { enumerable: true, get: () => ${real}[name] });
  }`;
}

/** An esbuild plugin that puts off an import until one of its names is first used. */
export const loadOnFirstUse = {
  name: "first-use",
  setup(build) {
    const filter = new RegExp(`^(${Object.keys(NAMED_EXPORTS).join("|")})$`);
    build.onResolve({ filter }, ({ path, kind, resolveDir }) => {
      if (kind !== "import-statement") return undefined;
      return { path, namespace: "first-use", sideEffects: false, pluginData: resolveDir };
    });
    build.onLoad({ filter: /./, namespace: "first-use" }, ({ path, pluginData: resolveDir }) => ({
      contents: standInFor(path),
      resolveDir,
    }));
  },
};
