import { chmodSync, existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { buildInfo, root } from "./build-info.mjs";

const dist = join(root, "dist");
const SEALANE_BUILD = JSON.stringify(buildInfo());

async function bundle(name) {
  const outfile = join(dist, "bin", name);
  await build({
    stdin: {
      contents: `import { main } from "@sealane/stage";
        import { tool } from "./src/index.ts";
        main(tool, process.argv.slice(2)).then((code) => { process.exitCode = code; });`,
      resolveDir: join(root, "tools", name),
    },
    outfile,
    bundle: true,
    platform: "node",
    target: "node20",
    // CommonJS starts faster than an ES module.
    format: "cjs",
    banner: { js: '#!/usr/bin/env node\nconst moduleUrl = require("node:url").pathToFileURL(__filename).href;' },
    define: { SEALANE_BUILD, "import.meta.url": "moduleUrl" },
    // Native code cannot be bundled. ssh2 runs without its optional addons.
    external: ["fs-native-extensions", "cpu-features", "*.node"],
    logLevel: "warning",
  });
  chmodSync(outfile, 0o755);
}

rmSync(dist, { recursive: true, force: true });
const tools = readdirSync(join(root, "tools")).filter((name) => existsSync(join(root, "tools", name, "src/index.ts")));
await Promise.all(tools.map(bundle));
writeFileSync(join(dist, "package.json"), '{ "type": "commonjs" }\n');
