import { describe, expect, test } from "vitest";
import { palette } from "../../examples/playground/drawing/palette";
import { makeTown, TOWN_SIZE } from "../../examples/playground/graph/town";
import { CAN_TAP } from "./support/browsers";
import { useBrowser } from "./support/fixtures";
import {
  BACKENDS,
  choose,
  chooseBackend,
  click,
  coloursAt,
  count,
  expectReadouts,
  goTo,
  nextReadouts,
  notice,
  onCanvas,
  phone,
  pixelsOf,
  sceneAddress,
} from "./support/playground";

const visit = useBrowser();

describe("the balls", () => {
  test.each(["Circles", "Boxes"])("%s: both backends find the pairs that the double loop finds", async (shape) => {
    const page = await visit(sceneAddress("balls"));
    await expectReadouts(page, { "Running on": "WebAssembly", Shapes: "1,000" });
    await choose(page, shape);
    await page.getByLabel("Pause").check();
    await choose(page, "Double loop");
    const { Pairs } = await expectReadouts(page, { "Running on": "Double loop" });
    expect(Number(Pairs)).toBeGreaterThan(50);
    await choose(page, "Quadtree");
    for (const backend of BACKENDS) expect((await chooseBackend(page, backend)).Pairs).toBe(Pairs);
    await expect.poll(() => pixelsOf(page, palette.amber)).toBeGreaterThan(1000);
  });

  test("the box under the pointer turns what it overlaps red", async () => {
    const page = await visit(sceneAddress("balls"));
    await expectReadouts(page, { "In your box": "0" });
    expect(await pixelsOf(page, palette.red)).toBe(0);
    await page.mouse.move(...(await onCanvas(page, [0.5, 0.5])));
    await expect.poll(() => count(page, "In your box")).toBeGreaterThan(10);
    await expect.poll(() => pixelsOf(page, palette.red)).toBeGreaterThan(100);
  });

  test("Escape puts the box away, wherever the focus is", async () => {
    const page = await visit(sceneAddress("balls"));
    await page.mouse.move(...(await onCanvas(page, [0.5, 0.5])));
    await expect.poll(() => count(page, "In your box")).toBeGreaterThan(10);
    await page.keyboard.press("Escape");
    await expectReadouts(page, { "In your box": "0" });
  });

  test.runIf(CAN_TAP)("on a touch screen the box stays when the finger lifts, and goes when it is tapped", async () => {
    const page = await visit(sceneAddress("balls"), phone(360, 740));
    for (const point of [
      [0.2, 0.2],
      [0.6, 0.6],
    ]) {
      await page.touchscreen.tap(...(await onCanvas(page, point)));
      expect(Number((await nextReadouts(page))["In your box"])).toBeGreaterThan(10);
    }
    await page.touchscreen.tap(...(await onCanvas(page, [0.62, 0.62])));
    await expectReadouts(page, { "In your box": "0" });
    expect(await pixelsOf(page, palette.red)).toBe(0);
  });

  test("at 100,000 the double loop gives way to the quadtree, and the backends agree", async () => {
    const page = await visit(sceneAddress("balls"));
    await page.getByLabel("Pause").check();
    await choose(page, "Double loop");
    await page.getByLabel("Count").press("End");
    const { Pairs } = await expectReadouts(page, { "Running on": "WebAssembly", Shapes: "100,000" });
    expect(await count(page, "Pairs")).toBeGreaterThan(10_000);
    expect(await notice(page)).toContain("the quadtree stands in");
    await expect.poll(() => pixelsOf(page, palette.amber)).toBeGreaterThan(10_000);
    expect((await chooseBackend(page, "TypeScript")).Pairs).toBe(Pairs);
  });
});

describe("the graph", () => {
  const { places, roads } = makeTown();
  const node = (id) => [places[id].x / TOWN_SIZE.width, places[id].y / TOWN_SIZE.height];

  /** Bellman-Ford. */
  function distancesFrom(start) {
    const distances = places.map((_, id) => (id === start ? 0 : Number.POSITIVE_INFINITY));
    for (const _ of places) {
      for (const [a, b] of roads) {
        const length = Math.hypot(places[a].x - places[b].x, places[a].y - places[b].y);
        distances[a] = Math.min(distances[a], distances[b] + length);
        distances[b] = Math.min(distances[b], distances[a] + length);
      }
    }
    return distances;
  }

  test("two clicks give the shortest path, and the switch admits to TypeScript", async () => {
    const page = await visit(sceneAddress("graph"));
    await click(page, node(0));
    await expectReadouts(page, { Cost: "–" });
    await click(page, node(39), 2);
    await expectReadouts(page, { "Running on": "TypeScript", Cost: distancesFrom(0)[39].toFixed(2) });
    await expect.poll(() => pixelsOf(page, palette.teal, 0)).toBeGreaterThan(500);
    for (const map of [1, 2]) await expect.poll(() => pixelsOf(page, palette.blue, map)).toBeGreaterThan(500);
    expect(await page.getByRole("radio", { name: "WebAssembly" }).isDisabled()).toBe(true);
    expect(await page.getByText("TypeScript only").isVisible()).toBe(true);
  });

  test("A* shows every node that it visits, with its dead ends in blue", async () => {
    const [start, goal] = [7, 32];
    const distances = distancesFrom(start);
    const toGoal = (id) => Math.hypot(places[id].x - places[goal].x, places[id].y - places[goal].y);
    const visited = [...places.keys()].filter((id) => distances[id] + toGoal(id) <= distances[goal] + 1e-9);
    const back = distancesFrom(goal);
    const colourOf = (id) => (distances[id] + back[id] < distances[goal] + 1e-9 ? palette.teal : palette.blue);
    expect(visited).toHaveLength(31);

    const page = await visit(sceneAddress("graph"), { hurried: true });
    for (const id of [start, goal]) await click(page, node(id));
    await expectReadouts(page, { "A* visits": "31" });
    const between = visited.filter((id) => id !== start && id !== goal);
    const aboveNumbers = between.map(node).map(([x, y]) => [x, y - 1.6 / TOWN_SIZE.height]);
    expect(await coloursAt(page, aboveNumbers)).toEqual(between.map(colourOf));
  });

  test.each([
    ["Preorder", "World Hero Sword Bag Potion Castle Gate Tower Archer"],
    ["Postorder", "Sword Potion Bag Hero Gate Archer Tower Castle World"],
  ])("the outline steps in %s, unfolding as it goes", async (order, expected) => {
    const page = await visit(sceneAddress("graph"));
    const outline = page.locator(".outline-view");
    await outline.getByText("Hero").click();
    expect(await outline.getByText("Sword").isVisible()).toBe(false);
    await choose(page, order);
    for (const name of expected.split(" ")) {
      await page.getByRole("button", { name: "Step" }).click();
      expect(await outline.locator("[aria-current] span").textContent()).toBe(name);
      expect(await outline.getByText(name).isVisible()).toBe(true);
    }
  });
});

test("the benchmark times three kernels on both backends, and their answers agree", async () => {
  const page = await visit(sceneAddress("benchmark"));
  await page.getByRole("button", { name: "Run the benchmark" }).click();
  await expectReadouts(page, { "Running on": "WebAssembly and TypeScript", Status: "Done" });
  expect(await page.getByLabel("Progress").evaluate((bar) => bar.position)).toBe(1);
  expect(await page.locator(".verdict").allTextContents()).toEqual(
    Array(3).fill(expect.stringMatching(/same answers/)),
  );
  const times = await page.locator(".bar b").allTextContents();
  expect(times).toEqual(Array(6).fill(expect.stringMatching(/\d ms$/)));

  await goTo(page, "Graph");
  await goTo(page, "Benchmark");
  await expectReadouts(page, { Status: "Done" });
  expect(await page.locator(".bar b").allTextContents()).toEqual(times);

  // A double click starts one run, which here stalls, and wipes nothing.
  await page.evaluate(() => {
    Worker.prototype.postMessage = () => {};
  });
  await page.getByRole("button", { name: "Run the benchmark" }).dblclick();
  expect(await nextReadouts(page)).toMatchObject({ Status: "Grid on WebAssembly…" });
  expect(await page.locator(".bar b").allTextContents()).toEqual(times);
});

test("a benchmark that stalls can be cancelled, as it is by leaving, and then run again", async () => {
  const page = await visit(sceneAddress("benchmark"));
  // Workers that are never given their task.
  await page.evaluate(() => {
    Worker.prototype.postMessage = () => {};
  });
  const stops = {
    "What it had measured": () => page.getByRole("button", { name: "Cancel" }).click(),
    "when you left": () => goTo(page, "Graph").then(() => goTo(page, "Benchmark")),
  };
  for (const [reason, stop] of Object.entries(stops)) {
    await page.getByRole("button", { name: "Run the benchmark" }).click();
    await expectReadouts(page, { Status: "Grid on WebAssembly…" });
    await stop();
    await expectReadouts(page, { Status: "Cancelled" });
    expect(await notice(page)).toContain(reason);
    await expect.poll(() => page.workers()).toEqual([]);
  }
});
