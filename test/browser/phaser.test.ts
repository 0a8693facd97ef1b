import { build } from "vite";
import { beforeAll, expect, test } from "vitest";
import { useBrowser } from "./support/fixtures";
import { click, notice } from "./support/playground";

const visit = useBrowser();
const [COLUMNS, ROWS, TILE] = [24, 16, 32];

beforeAll(() =>
  build({
    root: "examples/phaser",
    base: "./",
    logLevel: "error",
    build: { outDir: "../../build/phaser", emptyOutDir: true, minify: false, reportCompressedSize: false },
  }),
);

/** Runs in the page. Plays on with no drawing, and says where the gardener ends and whether he ever touched a wall. */
function play(seconds) {
  const scene = game.scene.getScene("orchard");
  const gardener = scene.children.getByName("gardener");
  const walls = scene.children.list.find((child) => child.layer?.name === "walls");
  let touchedWall = false;
  for (let frame = 0; frame < 60 * seconds; frame++) {
    scene.update(0, 1000 / 60);
    const { x, y, width, height } = gardener.getBounds();
    const under = walls.getTilesWithinWorldXY(x + 0.01, y + 0.01, width - 0.02, height - 0.02, { isNotEmpty: true });
    touchedWall ||= under.length > 0;
  }
  const bees = scene.children.list.filter(({ name }) => name === "bee");
  const beesAreFree = bees.every(
    ({ x, y }) => walls.worldToTileX(x) < walls.layer.width && !walls.hasTileAtWorldXY(x, y),
  );
  return { at: [gardener.x, gardener.y], touchedWall, beesAreFree };
}

test("the gardener walks round hedges to each click, picks apples, and is sent home by a bee", async () => {
  const page = await visit("/build/phaser/index.html", { viewport: { width: 480, height: 400 } });
  await expect.poll(() => notice(page)).toBe("Apples left: 6. Stings: 0.");
  await page.evaluate(() => game.loop.sleep());
  async function expectWalk([x, y], [endX, endY]) {
    await click(page, [(x + 0.5) / COLUMNS, (y + 0.5) / ROWS]);
    const at = [(endX + 0.5) * TILE, (endY + 0.5) * TILE];
    expect(await page.evaluate(play, 12)).toEqual({ at, touchedWall: false, beesAreFree: true });
  }

  await expectWalk([6, 11], [6, 11]);
  expect(await notice(page)).toBe("Apples left: 5. Stings: 0.");
  await expectWalk([0, 3], [1, 3]);
  await expectWalk([19, 2], [19, 2]);
  expect(await notice(page)).toBe("Apples left: 4. Stings: 0.");
  await expectWalk([14, 13], [2, 12]);
  expect(await notice(page)).toMatch(/Stings: 1\.$/);
});
