import { build, createServer } from "vite";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { CAN_TAP } from "./support/browsers";
import { useBrowser } from "./support/fixtures";
import { expectReadouts, notice, phone } from "./support/playground";

const visit = useBrowser();
const ADDRESS = "/build/phaser/index.html";
const TILE = 32;
const NEW_GAME = "Apples left: 6. Stings: 0.";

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

/** Runs in the page. Where on the screen a point of the map is drawn. */
function onScreen([x, y]) {
  const { worldView, zoom } = game.scene.getScene("orchard").cameras.main;
  const { left, top } = game.canvas.getBoundingClientRect();
  return [left + (x - worldView.x) * zoom, top + (y - worldView.y) * zoom];
}

/** Opens the game, and stops its clock once it has been drawn. */
async function openGame(device) {
  const page = await visit(ADDRESS, device);
  await expect.poll(() => notice(page)).toBe(NEW_GAME);
  await page.evaluate(() => new Promise((resolve) => game.events.once("postrender", resolve)));
  await page.evaluate(() => game.loop.sleep());
  return page;
}

const middleOfCell = (cell) => cell.map((at) => (at + 0.5) * TILE);

test("the gardener walks round hedges to each click, picks apples, is sent home by a bee, wins and plays again", async () => {
  const page = await openGame({ viewport: { width: 600, height: 460 } });
  const clickCell = async (cell) => page.mouse.click(...(await page.evaluate(onScreen, middleOfCell(cell))));
  async function expectWalk(cell, end) {
    await clickCell(cell);
    expect(await page.evaluate(play, 12)).toEqual({ at: middleOfCell(end), touchedWall: false, beesAreFree: true });
  }

  await expectWalk([6, 11], [6, 11]);
  expect(await notice(page)).toBe("Apples left: 5. Stings: 0.");
  await expectWalk([0, 3], [1, 3]);
  await expectWalk([19, 2], [19, 2]);
  expect(await notice(page)).toBe("Apples left: 4. Stings: 0.");
  await expectWalk([14, 13], [2, 12]);
  expect(await notice(page)).toMatch(/Stings: 1\.$/);

  const again = page.getByRole("button", { name: "Play again" });
  expect(await again.isVisible()).toBe(false);
  for (const apple of [
    [2, 2],
    [11, 5],
    [21, 9],
    [21, 13],
  ])
    await expectWalk(apple, apple);
  expect(await notice(page)).toBe("All picked! Stings: 1.");
  await page.evaluate(() => game.loop.wake());
  await again.click();
  await expect.poll(() => notice(page)).toBe(NEW_GAME);
  expect(await again.isVisible()).toBe(false);
  await clickCell([6, 11]);
  await expect.poll(() => notice(page)).toBe("Apples left: 5. Stings: 0.");
});

test.runIf(CAN_TAP)("on a phone it says to tap, fills the screen either way up, and follows the gardener", async () => {
  const page = await openGame({ ...phone(320, 568), deviceScaleFactor: 1 });
  expect(await page.locator("p").innerText()).toMatch(/^Tap to walk/);
  await page.touchscreen.tap(...(await page.evaluate(onScreen, middleOfCell([8, 8]))));
  expect((await page.evaluate(play, 5)).at).toEqual(middleOfCell([8, 8]));
  await page.evaluate(() => game.loop.wake());
  await expect.poll(async () => (await page.evaluate(onScreen, middleOfCell([8, 8])))[0]).toBeCloseTo(160, -1);

  for (const [width, height] of [
    [320, 568],
    [568, 320],
  ]) {
    await page.setViewportSize({ width, height });
    await expect
      .poll(() => page.locator("canvas").boundingBox())
      .toSatisfy((box) => box.width === width && Math.abs(box.y + box.height - height) < 1);
    const corners = () =>
      Promise.all(
        [
          [0, 0],
          [24 * TILE, 16 * TILE],
        ].map((at) => page.evaluate(onScreen, at)),
      );
    await expect
      .poll(corners)
      .toSatisfy(([[left, top], [right, bottom]]) => left < 2 && top < 80 && right > width - 2 && bottom > height - 2);
  }
});

test("a file that does not load is named", async () => {
  const page = await visit("/test/browser/pages/script-tag.html", { expectedError: /404|Failed to process/ });
  for (const [file, answer] of [
    ["orchard.tmj", { status: 404 }],
    ["orchard.tmj", { body: "<!doctype html>" }],
    ["tiles.svg", { status: 404 }],
  ]) {
    await page.route(`**/${file}`, (route) => route.fulfill(answer));
    await page.goto(new URL(ADDRESS, page.url()).href);
    await expect.poll(() => notice(page)).toContain(`The game cannot start. ${file}`);
    await page.unrouteAll();
  }
});

test("the development servers of the game and the playground run side by side", async () => {
  async function serve(root) {
    const vite = await createServer({ root, logLevel: "warn", server: { host: "127.0.0.1" } });
    onTestFinished(() => vite.close());
    const address = (await vite.listen()).resolvedUrls.local[0];
    const { depsOptimizer } = vite.environments.client;
    await depsOptimizer.scanProcessing;
    await Promise.all(Object.values(depsOptimizer.metadata.discovered).map(({ processing }) => processing));
    return address;
  }
  const gameAddress = await serve("examples/phaser");
  const page = await visit(await serve("examples/playground"), { viewport: { width: 480, height: 400 } });
  await expectReadouts(page, { "Running on": "WebAssembly" });
  await page.goto(gameAddress);
  await expect.poll(() => notice(page)).toBe(NEW_GAME);
});
