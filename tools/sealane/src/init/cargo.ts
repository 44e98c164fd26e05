import { shellWord } from "@sealane/records";
import type { ReadCommitted, Recipe } from "./recipe.ts";
import { cargoMirror } from "./registries.ts";

// The harness writes JUnit XML only as an unstable option, which any value of the variable unlocks.
// The usual value, 1, would also let a patch use the compiler's unstable features.
const TEST =
  'RUSTC_BOOTSTRAP=libtest cargo test --offline --workspace --no-fail-fast -- -Z unstable-options --format junit > "$REPORT"';

export async function cargoRecipe(read: ReadCommitted): Promise<Recipe | undefined> {
  if ((await read("Cargo.toml")) === undefined) return undefined;
  return { kind: "cargo", test: TEST, setup };
}

async function setup(): ReturnType<Recipe["setup"]> {
  const mirror = cargoMirror();
  if (!mirror) return { command: "cargo fetch", egress: ["index.crates.io", "static.crates.io"] };
  const lines = ['source.crates-io.replace-with = "mirror"', `source.mirror.registry = "sparse+${mirror.url}"`];
  const configure = `mkdir -p ~/.cargo && printf '%s\\n' ${lines.map(shellWord).join(" ")} > ~/.cargo/config.toml`;
  return { command: `${configure} && cargo fetch`, egress: [mirror.host] };
}
