import { transform } from "esbuild";
import { expect, test } from "vitest";
import { readPage } from "../docs/markdown";
import { useBrowser } from "./support/fixtures";

const visit = useBrowser();

test("the manual's recipes put real Phaser and Pixi objects in the right place, and without them each is refused", async () => {
  const recipes = readPage("docs/recipes.md").blocks.filter(({ code }) => code.includes("export function"));
  const scripts = await Promise.all(recipes.map(async ({ code }) => (await transform(code, { loader: "ts" })).code));
  const addresses = scripts.map((script) => `data:text/javascript,${encodeURIComponent(script)}`);
  const page = await visit("/test/browser/pages/engines.html");
  // As text, since Vitest would rewrite an `import` in a function.
  const { shapes, removedTile, grid } = await page.evaluate(`
    Promise.all(${JSON.stringify(addresses)}.map((address) => import(address)))
      .then((modules) => checkRecipes(Object.assign({}, ...modules)))`);

  expect(shapes).toHaveLength(4);
  for (const { name, asItIs, byRecipe } of shapes) {
    expect(asItIs, name).toContain("shapeOf: ");
    expect(byRecipe, name).toBe(0);
  }
  expect(removedTile).toBeNull();
  expect(grid).toBe("..#\n.#.");
});
