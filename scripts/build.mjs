import { chmodSync, copyFileSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { writeCodeCache } from "./build/code-cache.mjs";
import { buildInfo, root } from "./build/info.mjs";
import { loadOnFirstCall } from "./build/load-on-first-call.mjs";
import { copyNativeLocks, nativeLocks } from "./build/native-locks.mjs";

const dist = join(root, "dist");

const OPTIONS = {
  bundle: true,
  platform: "node",
  target: "node20",
  format: "cjs",
  // The launcher's script has no module loader, so import() becomes a lazy require().
  supported: { "dynamic-import": false },
  minifyWhitespace: true,
  minifySyntax: true,
  legalComments: "external",
  banner: {
    js: `(function (require, __filename, __dirname) { "use strict";
      const moduleUrl = require("node:url").pathToFileURL(__filename).href;`,
  },
  footer: { js: "})" },
  define: { SEALANE_BUILD: JSON.stringify(buildInfo()), "import.meta.url": "moduleUrl" },
  // ssh2 runs without its optional addons.
  external: ["cpu-features", "*.node"],
  plugins: [
    nativeLocks,
    loadOnFirstCall({ execa: ["execa", "execaSync"], "string-width": ["default"], "wrap-ansi": ["default"] }),
  ],
  logLevel: "warning",
};

async function buildTool(name) {
  const outfile = join(dist, "lib", `${name}.js`);
  const contents = `import { main } from "@sealane/stage";
    import { tool } from "./src/index.ts";
    main(tool, process.argv.slice(2)).then((code) => { process.exitCode = code; });`;
  await build({ ...OPTIONS, outfile, stdin: { contents, resolveDir: join(root, "tools", name) } });
  writeCodeCache(outfile);
  copyFileSync(join(root, "scripts/build/launcher.cjs"), join(dist, "bin", name));
  chmodSync(join(dist, "bin", name), 0o755);
}

rmSync(dist, { recursive: true, force: true });
for (const folder of ["bin", "lib"]) mkdirSync(join(dist, folder), { recursive: true });
copyNativeLocks(join(dist, "lib"));
writeFileSync(join(dist, "package.json"), '{ "type": "commonjs" }\n');
const tools = readdirSync(join(root, "tools")).filter((name) => existsSync(join(root, "tools", name, "src/index.ts")));
await Promise.all(tools.map(buildTool));
