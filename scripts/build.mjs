import { chmodSync, copyFileSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bundle, lib } from "./build/bundle.mjs";
import { root } from "./build/info.mjs";
import { copyNativeLocks } from "./build/native-locks.mjs";

const dist = join(root, "dist");

async function buildTool(name) {
  const contents = `import { main } from "@sealane/stage";
    import { tool } from "./src/index.ts";
    main(tool, process.argv.slice(2)).then((code) => { process.exitCode = code; });`;
  await bundle(name, { contents, resolveDir: join(root, "tools", name) });
  copyFileSync(join(root, "scripts/build/launcher.cjs"), join(dist, "bin", name));
  chmodSync(join(dist, "bin", name), 0o755);
}

rmSync(dist, { recursive: true, force: true });
for (const folder of [join(dist, "bin"), lib]) mkdirSync(folder, { recursive: true });
copyNativeLocks(lib);
writeFileSync(join(dist, "package.json"), '{ "type": "commonjs" }\n');
await Promise.all(readdirSync(join(root, "tools")).map(buildTool));
