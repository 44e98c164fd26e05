import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bundle, lib } from "./build/bundle.mjs";
import { root } from "./build/info.mjs";
import { copyNativeLocks } from "./build/native-locks.mjs";

const dist = join(root, "dist");
const tools = readdirSync(join(root, "tools"));

const WHOLE_TOOL = 'import { tool } from "./src/index.ts";';
// Every job pays for this command's start, so it is spared the code of the others.
const RUN_ALONE = `import { runCommand } from "./src/commands/run.ts";
  const tool = { name: "sealane", summary: runCommand.summary, commands: [runCommand] };`;

function buildProgram(name, folder, definition) {
  const contents = `import { main } from "@sealane/stage";
    ${definition}
    module.exports = (argv) => main(tool, argv);`;
  return bundle(name, { contents, resolveDir: join(root, "tools", folder) });
}

rmSync(dist, { recursive: true, force: true });
for (const folder of [join(dist, "bin"), lib]) mkdirSync(folder, { recursive: true });
copyNativeLocks(lib);
writeFileSync(join(dist, "package.json"), '{ "type": "commonjs" }\n');
await Promise.all([
  ...tools.map((name) => buildProgram(name, name, WHOLE_TOOL)),
  buildProgram("sealane-run", "sealane", RUN_ALONE),
]);
const launcher = readFileSync(join(root, "scripts/build/launcher.cjs"));
for (const name of tools) writeFileSync(join(dist, "bin", name), launcher, { mode: 0o755 });
