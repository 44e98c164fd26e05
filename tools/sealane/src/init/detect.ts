import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf, SealaneError } from "@sealane/records";
import { isTracked } from "@sealane/repo";
import { cargoRecipe } from "./cargo.ts";
import { nodeRecipe } from "./node.ts";
import { pythonRecipe } from "./python.ts";
import type { ReadTracked, Recipe } from "./recipe.ts";

/** Every way to test the repository that its files suggest, the likeliest first. */
export async function detectRecipes(repo: string): Promise<Recipe[]> {
  const recipes: Recipe[] = [];
  let lastRead = "";
  const read: ReadTracked = async (name) => {
    const path = join(repo, name);
    if (!lstatSync(path, { throwIfNoEntry: false })?.isFile() || !(await isTracked(path))) return undefined;
    if (/\.(json|toml)$/.test(name)) lastRead = name;
    return new TextDecoder().decode(readFileSync(path));
  };
  for (const detect of [nodeRecipe, cargoRecipe, pythonRecipe]) {
    const recipe = await detect(read).catch((error: unknown) => {
      throw new SealaneError("invalid_input", `Cannot make a job from ${lastRead}: ${messageOf(error)}`);
    });
    if (recipe) recipes.push(recipe);
  }
  return recipes;
}
