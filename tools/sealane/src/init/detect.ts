import { clip, messageOf, SealaneError } from "@sealane/records";
import { type ResolvedBase, sourceAt, tryGit } from "@sealane/repo";
import { cargoRecipe } from "./cargo.ts";
import { nodeRecipe } from "./node.ts";
import { pythonRecipe } from "./python.ts";
import type { ReadCommitted, Recipe } from "./recipe.ts";

const DETECTORS = [
  ["package.json", nodeRecipe],
  ["Cargo.toml", cargoRecipe],
  ["pyproject.toml", pythonRecipe],
] as const;

/** Every way to test the commit that its files suggest, the likeliest first. */
export async function detectRecipes({ repo, commit }: ResolvedBase, note: (text: string) => void): Promise<Recipe[]> {
  const { env } = sourceAt(repo);
  const read: ReadCommitted = async (path) => {
    const { exitCode, stdout } = await tryGit(["cat-file", "blob", `${commit}:${path}`], { env });
    return exitCode === 0 ? new TextDecoder().decode(stdout) : undefined;
  };
  const recipes: Recipe[] = [];
  for (const [manifest, detect] of DETECTORS) {
    const recipe = await detect(read).catch((error: unknown) => {
      if (error instanceof SealaneError) throw error;
      note(`Cannot read ${manifest}: ${clip(messageOf(error), 300)}`);
    });
    if (recipe) recipes.push(recipe);
  }
  return recipes;
}
