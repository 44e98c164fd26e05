import type { ReadTracked, Recipe } from "./recipe.ts";

export async function cargoRecipe(read: ReadTracked): Promise<Recipe | undefined> {
  if ((await read("Cargo.toml")) === undefined) return undefined;
  return {
    kind: "cargo",
    // The standard harness writes JUnit XML only as an unstable option, which the variable unlocks.
    test: 'RUSTC_BOOTSTRAP=1 cargo test --offline --workspace --no-fail-fast -- -Z unstable-options --format junit > "$REPORT"',
    setup: { command: "cargo fetch", egress: ["index.crates.io", "static.crates.io"] },
  };
}
