import { describe, expect, test } from "vitest";
import { LIFT, SHELVES } from "../../examples/playground/platformer/course";
import { Game } from "../../examples/playground/platformer/game";
import { useBrowser } from "./support/fixtures";
import {
  choose,
  chooseBackend,
  expectReadouts,
  nextReadouts,
  onCanvas,
  openStopped,
  readouts,
  sceneAddress,
} from "./support/playground";

const visit = useBrowser();
const FRAME = 1 / 60;

test("the keys run him to the crag, which he climbs only once it counts as floor; the pointer leads him back", async () => {
  const page = await visit(sceneAddress("platformer"), { hurried: true });
  await expectReadouts(page, { "Running on": "WebAssembly", "Stands on": "Flat ground", Coins: "0 of 8" });
  await page.locator("canvas").focus();
  await page.keyboard.down("ArrowRight");
  await expectReadouts(page, { Feet: "22.6, 21.0", Coins: "2 of 8" });
  await page.keyboard.up("ArrowRight");
  await page.keyboard.press("ArrowDown");
  await nextReadouts(page);
  expect(await page.evaluate(() => scrollY)).toBe(0);

  await chooseBackend(page, "TypeScript");
  await choose(page, "70°");
  await page.mouse.move(...(await onCanvas(page, [24.2 / 40, 19.5 / 24])));
  await page.mouse.down();
  await expectReadouts(page, { "Stands on": "A 63° slope" });
  await page.mouse.up();

  await page.getByRole("button", { name: "Start again" }).click();
  await expectReadouts(page, { "Running on": "TypeScript", Coins: "0 of 8" });
});

test("a finger held on the lift rides it, a tap of Down drops him, and he runs from it to the top ledge", async () => {
  const page = await openStopped(visit, "platformer", { viewport: { width: 480, height: 480 } });
  async function after(seconds) {
    // A frame in which the clock leaps counts as 50 ms, so this draws a third as many.
    for (let i = 0; i < seconds * 20; i++) await page.clock.fastForward(50);
    return readouts(page);
  }
  const holdAt = async (x, y) => page.mouse.move(...(await onCanvas(page, [x / 40, y / 24])));
  await choose(page, "70°");
  await holdAt(37, 20);
  await page.mouse.down();
  // The lift is next at the bottom after 9 s, at the top after 13.5 s, and so on.
  expect(await after(12)).toMatchObject({ "Stands on": "The lift" });
  await page.mouse.up();
  await page.keyboard.press("ArrowDown");
  expect(await after(1)).toMatchObject({ "Stands on": "Flat ground", Feet: expect.stringMatching(/, 21\.0$/) });

  await page.mouse.down();
  expect(await after(9)).toMatchObject({ "Stands on": "The lift", Feet: expect.stringMatching(/, 8\.0$/) });
  await holdAt(31, 7.3);
  expect(await after(1.5)).toMatchObject({ "Stands on": "Flat ground", Feet: expect.stringMatching(/^31\.\d, 8\.0$/) });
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
  function play(game, seconds, input = {}, stepHeight = 0.55) {
    return Array.from({ length: seconds / FRAME }, () => {
      game.update(FRAME, () => ({ run: 0, jump: false, drop: false, ...input }), { maxSlope: 1.2, stepHeight });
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

  test("he walks up and down the stairs without leaving them, but only with a step height", () => {
    const game = gameAt(33, 21);
    play(game, 0.5, { run: -1 }, 0);
    expect(game.runner.x).toBeCloseTo(32.6);
    expect(play(game, 0.75, { run: -1 })).not.toContain(undefined);
    expect(game.runner.y + game.runner.height).toBeCloseTo(17);
    expect(play(game, 0.8, { run: 1 })).not.toContain(undefined);
    expect(game.runner.y + game.runner.height).toBeCloseTo(21);
  });

  test("a stair's height does not get him up the crag", () => {
    const game = gameAt(21.5, 21);
    play(game, 1, { run: 1 });
    expect(game.runner.y + game.runner.height).toBeCloseTo(21);
  });

  test.each([30, 60, 240])("at %i frames a second, one tap drops him through a shelf or the moving lift", (rate) => {
    for (const [x, y, wait] of [[20, 18, 0], ...[1, 2, 4, 6].map((wait) => [37, 21, wait])]) {
      const game = gameAt(x, y);
      expect(play(game, wait + 0.1).at(-1)).toBe(wait ? game.lift : SHELVES[0]);
      const taps = [true];
      const readInput = () => ({ run: 0, jump: false, drop: taps.pop() ?? false });
      for (let frame = 0; frame < 0.9 * rate; frame++)
        game.update(1 / rate, readInput, { maxSlope: 1.2, stepHeight: 0.55 });
      expect(game.runner.y + game.runner.height, `after ${wait} s`).toBeCloseTo(21);
    }
  });

  test.each([-1, 1])("at the top of the lift there is no slit to fall down on side %i", (side) => {
    for (let x = 35; x < 35.1; x += 0.02) {
      const game = gameAt(x, 21);
      play(game, 3.3);
      expect(play(game, 0.6, { run: side })).not.toContain(undefined);
      expect(game.runner.y + game.runner.height).toBeCloseTo(LIFT.top);
    }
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
