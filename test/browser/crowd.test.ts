import { expect, test } from "vitest";
import { rockyPlain, stretched } from "../../examples/playground/crowd/plain";
import { palette } from "../../examples/playground/drawing/palette";
import { cellsAround, toGrid } from "../../examples/playground/terrain";
import { useBrowser } from "./support/fixtures";
import {
  BACKENDS,
  choose,
  chooseBackend,
  click,
  coloursAt,
  count,
  drag,
  expectReadouts,
  nextReadouts,
  notice,
  pixelsOf,
  sceneAddress,
} from "./support/playground";

const visit = useBrowser();
const clearMap = (page) => page.getByRole("button", { name: "Clear map" }).click();
const wallGoalIn = (page) => drag(page, [0.4, 0.4], [0.6, 0.4], [0.6, 0.6], [0.4, 0.6], [0.4, 0.4]);

async function openCleared() {
  const page = await visit(sceneAddress("crowd"), { hurried: true, viewport: { width: 900, height: 560 } });
  await page.getByLabel("Count").press("Home");
  await clearMap(page);
  await expectReadouts(page, { Units: "1,000", "Cut off": "0" });
  return page;
}

test("on each backend it is cut off by a ring of walls, and flows again when that goes", async () => {
  const page = await openCleared();
  for (const backend of BACKENDS) {
    await chooseBackend(page, backend);
    await wallGoalIn(page);
    await expect.poll(() => count(page, "Cut off")).toBeGreaterThan(500);
    await expect.poll(() => pixelsOf(page, palette.red)).toBeGreaterThan(500);

    await clearMap(page);
    await expectReadouts(page, { "Running on": backend, "Cut off": "0" });
    const arrived = await count(page, "Arrived");
    await expect.poll(() => count(page, "Arrived")).toBeGreaterThan(arrived + 50);
  }
});

test("with the goal walled in, units stay outside and Arrived stays, through a new count and a new shape", async () => {
  const page = await openCleared();
  await expect.poll(() => count(page, "Arrived")).toBeGreaterThan(0);
  await wallGoalIn(page);
  const { Arrived } = await expectReadouts(page, { "Cut off": "1,000" });
  await page.getByLabel("Count").press("ArrowRight");
  await expectReadouts(page, { Units: "2,000" });
  expect(await nextReadouts(page)).toMatchObject({ Arrived, "Cut off": "2,000" });

  await page.setViewportSize({ width: 360, height: 900 });
  await expect.poll(() => page.locator("canvas").evaluate(({ width, height }) => width < height)).toBe(true);
  expect(await nextReadouts(page)).toMatchObject({ Arrived, Units: "2,000", "Cut off": "2,000" });
});

test("no change of shape opens the tightest wall round the goal, or buries the goal", () => {
  const plain = rockyPlain({ width: 150, height: 60 });
  for (const { x, y } of cellsAround(plain.terrain, [plain.goal], 1)) {
    if (x !== plain.goal.x || y !== plain.goal.y) plain.terrain.costs[y * 150 + x] = Infinity;
  }
  for (let width = 40; width < 220; width += 7) {
    const { terrain, goal } = stretched(plain, { width, height: Math.round(9000 / width) });
    const grid = toGrid(terrain);
    expect([grid.isWall(goal.x, goal.y), grid.isReachable({ x: 0, y: 0 }, goal)]).toEqual([false, false]);
  }
});

test("units leave a wall drawn round all four edges, and go on arriving", async () => {
  const page = await openCleared();
  const [near, far] = [0.004, 0.996];
  await drag(page, [0.5, near], [1, near], [far, 1], [near, 1], [near, near], [0.5, near]);
  const arrived = await count(page, "Arrived");
  await expect.poll(() => count(page, "Arrived")).toBeGreaterThan(arrived + 50);
  await expectReadouts(page, { Units: "1,000", "Cut off": "0" });
  const inWall = Array.from({ length: 200 }, (_, i) => [0.1 + i / 250, 0.006]);
  expect(new Set(await coloursAt(page, inWall))).toEqual(new Set([palette.wall]));
});

test("it says what a brush will not do, and the refusal gives way to the live message", async () => {
  const page = await openCleared();
  await click(page, [0.25, 0.25]);
  await choose(page, "Mud");
  await click(page, [0.25, 0.25]);
  await expect.poll(() => notice(page)).toContain("erase it first");
  await expect.poll(() => coloursAt(page, [[0.25, 0.25]])).toEqual([palette.wall]);

  await choose(page, "Goal");
  await click(page, [0.75, 0.75]);
  await choose(page, "Wall");
  await click(page, [0.75, 0.75]);
  await expect.poll(() => notice(page)).toContain("The goal is walled in");
  await choose(page, "Goal");
  await click(page, [0.25, 0.25]);
  expect(await notice(page)).toBe("The goal cannot stand in a wall.");
  await expect.poll(() => notice(page)).toContain("The goal is walled in");
});
