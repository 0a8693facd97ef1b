import { describe, expect, test } from "vitest";
import { LIFT, SHELVES } from "../../examples/playground/platformer/course";
import { Game } from "../../examples/playground/platformer/game";
import { useBrowser } from "./support/fixtures";
import { choose, chooseBackend, expectReadouts, onCanvas, sceneAddress } from "./support/playground";

const visit = useBrowser();
const FRAME = 1 / 60;

test("the keys run him to the crag, which he climbs only once it counts as floor; the pointer leads him back", async () => {
  const page = await visit(sceneAddress("platformer"), { hurried: true });
  await expectReadouts(page, { "Running on": "WebAssembly", "Stands on": "Flat ground", Coins: "0 of 8" });
  await page.locator("canvas").focus();
  await page.keyboard.down("ArrowRight");
  await expectReadouts(page, { Feet: "22.6, 21.0", Coins: "2 of 8" });
  await page.keyboard.up("ArrowRight");

  await chooseBackend(page, "TypeScript");
  await choose(page, "70°");
  await page.mouse.move(...(await onCanvas(page, [24.2 / 40, 19.5 / 24])));
  await page.mouse.down();
  await expectReadouts(page, { "Stands on": "A 63° slope" });
  await page.mouse.up();

  await page.getByRole("button", { name: "Start again" }).click();
  await expectReadouts(page, { "Running on": "TypeScript", Coins: "0 of 8" });
  expect(await page.evaluate(() => scrollY)).toBe(0);
});

describe.each(["wasm", "ts"])("on %s", (backend) => {
  function gameAt(x, y) {
    const game = new Game(backend);
    expect(game.tree.backend).toBe(backend);
    Object.assign(game.runner, { x, y: y - game.runner.height });
    play(game, 0.5);
    return game;
  }

  /** What he stood on in each frame. */
  function play(game, seconds, input = {}) {
    return Array.from({ length: seconds / FRAME }, () => {
      game.update(FRAME, { run: 0, jump: false, drop: false, ...input }, 1.2);
      return game.floor?.item;
    });
  }

  test("he keeps to the ground over a hill, and stands still on its side", () => {
    const game = gameAt(2, 21);
    expect(play(game, 2.2, { run: 1 })).not.toContain(undefined);
    expect(game.runner.x).toBeGreaterThan(17);
    play(game, 0.7, { run: -1 });
    const before = { ...game.runner };
    play(game, 1);
    expect(game.floor.normalX).toBeCloseTo(Math.SQRT1_2);
    expect(game.runner.x).toBeCloseTo(before.x, 6);
  });

  test("he jumps up through a shelf, lands on it, and drops back", () => {
    const game = gameAt(20, 21);
    play(game, 0.05, { jump: true });
    expect(play(game, 1).at(-1)).toBe(SHELVES[0]);
    play(game, 0.3, { drop: true });
    play(game, 1);
    expect(game.runner.y + game.runner.height).toBeCloseTo(21);
  });

  test("the lift carries him to the top and down again, and never drops him", () => {
    const game = gameAt(LIFT.x + 1.5, 21);
    play(game, 0.5);
    const floors = play(game, 3.5);
    expect(game.runner.y + game.runner.height).toBeCloseTo(LIFT.top);
    expect(new Set([...floors, ...play(game, 3.5)])).toEqual(new Set([game.lift]));
    expect(game.runner.y).toBeGreaterThan(18);
  });
});
