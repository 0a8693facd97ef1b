import { expect, test } from "vitest";
import { Armies } from "../../examples/playground/armies/armies";
import { GROUND_COLOURS } from "../../examples/playground/armies/colours";
import { LAND, pave, TERRAIN_COSTS } from "../../examples/playground/armies/land";
import { useBrowser } from "./support/fixtures";
import {
  choose,
  chooseBackend,
  click,
  coloursAt,
  count,
  drag,
  expectReadouts,
  nextReadouts,
  notice,
  sceneAddress,
} from "./support/playground";

const visit = useBrowser();
const MOUNTAIN_TOP = { x: 66, y: 20 };
const at = ({ x, y }) => [(x + 0.5) / LAND.width, (y + 0.5) / LAND.height];

test("the switch changes how much a path expands and costs, and the armies take orders", async () => {
  const page = await visit(sceneAddress("armies"));
  async function meanExpanded() {
    await nextReadouts(page);
    let sum = 0;
    for (let i = 0; i < 8; i++) sum += Number((await nextReadouts(page))["Expanded each"].replaceAll(",", ""));
    return sum / 8;
  }
  await expectReadouts(page, { "Running on": "WebAssembly" });
  const approximate = await meanExpanded();
  await expect.poll(async () => Number.parseFloat((await nextReadouts(page))["Dearer by"])).toBeGreaterThan(0);
  await choose(page, "Exact");
  expect(await meanExpanded()).toBeGreaterThan(2 * approximate);
  await expectReadouts(page, { "Dearer by": "0.0%" });
  expect(await count(page, "Paths per frame")).toBeGreaterThanOrEqual(1);

  await chooseBackend(page, "TypeScript");
  await click(page, at(MOUNTAIN_TOP));
  await expect.poll(() => notice(page)).toMatch(/^The cavalry and boats cannot get there/);
  await choose(page, "Road");
  await drag(page, at(MOUNTAIN_TOP), at({ x: 118, y: 20 }));
  await expect.poll(() => coloursAt(page, [at({ x: 75, y: 19.5 })])).toEqual([GROUND_COLOURS.Road]);
  await choose(page, "Rally");
  await click(page, at(MOUNTAIN_TOP));
  await expect.poll(() => notice(page)).toMatch(/^The boats cannot get there/);
});

test("every unit keeps to ground that it can cross, and reaches the rally", () => {
  const armies = new Armies("wasm");
  const bridge = Array.from({ length: 60 }, (_, y) => ({ x: 200, y: 70 + y }));
  pave(armies.grid, bridge);
  const places = new Map(armies.rally(MOUNTAIN_TOP));
  expect(places.get("infantry")).toEqual(MOUNTAIN_TOP);
  const onTheirWay = new Set(armies.units);
  for (let second = 0; second < 120 && onTheirWay.size > 0; second++) {
    if (second % 20 === 0) armies.plan(Infinity, true);
    armies.march(1);
    for (const unit of onTheirWay) {
      const { x, y } = unit.follower.target;
      expect(TERRAIN_COSTS[unit.kind][armies.grid.getTerrain(x, y)]).not.toBe(Infinity);
      if (unit.follower.done && x === places.get(unit.kind).x && y === places.get(unit.kind).y) onTheirWay.delete(unit);
    }
  }
  expect(onTheirWay.size).toBe(0);
});
