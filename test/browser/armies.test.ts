import { expect, test } from "vitest";
import { Armies, KINDS } from "../../examples/playground/armies/armies";
import { WALL_COLOUR } from "../../examples/playground/armies/colours";
import { LAND } from "../../examples/playground/armies/land";
import { useBrowser } from "./support/fixtures";
import {
  choose,
  chooseBackend,
  click,
  coloursAt,
  count,
  drag,
  expectReadouts,
  notice,
  sceneAddress,
} from "./support/playground";

const visit = useBrowser();
const at = (x, y) => [(x + 0.5) / LAND.width, (y + 0.5) / LAND.height];

test("a box selects the boats, a wall across the river stops them, and razing it lets them on", async () => {
  const page = await visit(sceneAddress("armies"), { hurried: true, viewport: { width: 900, height: 560 } });
  await drag(page, at(76, 1), at(79, 3));
  await click(page, at(40, 10));
  expect(await notice(page)).toMatch(/^No unit is selected/);

  await choose(page, "Wall");
  await drag(page, at(54, 20), at(54, 34));
  await expect.poll(() => coloursAt(page, [at(54, 27)])).toEqual([WALL_COLOUR]);
  await choose(page, "Command");
  await drag(page, at(44, 23), at(52, 30));
  await expectReadouts(page, { Selected: "4" });
  await click(page, at(60, 30));
  await expect.poll(() => notice(page)).toMatch(/^There is no way there for boats,/);

  await chooseBackend(page, "TypeScript");
  await choose(page, "Raze");
  await drag(page, at(54, 20), at(54, 34));
  await expect.poll(() => notice(page)).toMatch(/^Drag a box/);
  await page.getByRole("button", { name: "Select all" }).click();
  await expectReadouts(page, { Selected: "178" });

  // With Space held, the cursor draws a box from the middle of the map over the boats that stayed behind.
  await choose(page, "Command");
  await page.locator("canvas").focus();
  await page.keyboard.down("Space");
  for (const key of ["ArrowUp", "ArrowUp", "ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
  await page.keyboard.up("Space");
  await expect.poll(() => count(page, "Selected")).toSatisfy((selected) => selected > 0 && selected < 178);
});

test("the troops keep to ground that they can cross, go round what is built in their way, gather and stay", () => {
  const armies = new Armies("wasm");
  const { grid, selected } = armies;
  const goal = { x: 49.5, y: 13.5 };
  const isTrespassing = ({ kind, agent }) => {
    const [x, y] = [Math.floor(agent.x), Math.floor(agent.y)];
    return grid.isWall(x, y) || KINDS[kind].terrainCosts[grid.getTerrain(x, y)] === Infinity;
  };
  armies.order(goal);
  for (let tenth = 0; tenth < 600; tenth++) {
    if (tenth === 20) for (let y = 6; y < 20; y++) grid.setWall(38, y);
    armies.crowd.step(0.1);
    expect(armies.units.filter(isTrespassing)).toEqual([]);
  }
  expect(new Set(selected.map(({ agent }) => agent.status))).toEqual(new Set(["arrived"]));
  expect(Math.max(...selected.map(({ agent }) => Math.hypot(agent.x - goal.x, agent.y - goal.y)))).toBeLessThan(11);
  const places = armies.crowd.columns();
  armies.crowd.step(1);
  expect(armies.crowd.columns()).toEqual(places);
});
