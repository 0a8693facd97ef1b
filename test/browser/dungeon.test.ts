import { expect, test } from "vitest";
import { seededRandom } from "../../bench/support/random";
import { palette } from "../../examples/playground/drawing/palette";
import { Explorer } from "../../examples/playground/dungeon/explorer";
import { cellsMarked, HEIGHT, WIDTH } from "../../examples/playground/dungeon/plan";
import { useBrowser } from "./support/fixtures";
import { chooseBackend, click, coloursAt, expectReadouts, notice, sceneAddress } from "./support/playground";

const visit = useBrowser();
const at = (x, y) => [(x + 0.5) / WIDTH, (y + 0.5) / HEIGHT];

/** The cells that she steps into on the way. */
function walk(explorer, goal) {
  const cells = [explorer.cell];
  explorer.walkTo(goal);
  while (explorer.path.length > 1 && cells.length < 2000) {
    explorer.advance(2);
    cells.push(explorer.cell);
  }
  return cells;
}

test("fog lifts as she finds the stair to a gem on the other floor, and a thin wall hides what is behind it", async () => {
  const page = await visit(sceneAddress("dungeon"), { hurried: true });
  await expectReadouts(page, { "Running on": "WebAssembly", Cell: "8, 8", Gems: "0 of 8" });
  const [stair, behindThinWall] = [at(21, 19.2), at(31, 19)];
  expect(await coloursAt(page, [stair])).toEqual([palette.page]);

  await click(page, at(27, 19));
  await expectReadouts(page, {
    Status: "Arrived",
    Cell: "27, 19",
    Gems: "1 of 8",
    Surprises: expect.stringMatching(/^[1-9]/),
  });
  expect(await coloursAt(page, [stair, behindThinWall])).toEqual([palette.blue, palette.page]);
  await page.getByLabel("Fog of war").uncheck();
  await expect.poll(() => coloursAt(page, [behindThinWall])).toEqual([palette.remembered]);

  await chooseBackend(page, "TypeScript");
  await click(page, at(25, 21));
  await expectReadouts(page, { Status: "No way", Cell: "25, 20" });
  expect(await notice(page)).toBe("She knows no way to 25, 21, and goes as near as she can.");
  await page.getByRole("button", { name: "Start again" }).click();
  await expectReadouts(page, { "Running on": "TypeScript", Cell: "8, 8", Gems: "0 of 8" });
});

test("a click on a stair takes her up it, and another takes her back", async () => {
  const page = await visit(sceneAddress("dungeon"), { hurried: true });
  await click(page, at(12, 4));
  await expectReadouts(page, { Status: "Arrived", Cell: "20, 2" });
  await click(page, at(20, 2));
  await expectReadouts(page, { Status: "Arrived", Cell: "12, 4" });
});

test("sent to the far end of a stair, she does not come back down it", () => {
  const explorer = new Explorer(7, "wasm");
  walk(explorer, { x: 12, y: 5 });
  expect(walk(explorer, { x: 20, y: 2 }).at(-1)).toEqual({ x: 20, y: 2 });
});

test("she jumps down a ledge in one step, and walks round to get back", () => {
  const explorer = new Explorer(20, "wasm");
  walk(explorer, { x: 8, y: 10 });
  expect(walk(explorer, { x: 8, y: 11 })).toHaveLength(2);
  expect(walk(explorer, { x: 8, y: 10 })).toContainEqual({ x: 14, y: 11 });
});

test.each([2, 7])("with a torch of %i she makes only legal moves, and can fetch every gem", (torch) => {
  const explorer = new Explorer(torch, "wasm");
  const random = seededRandom(torch);
  const anywhere = () => ({ x: Math.floor(random() * WIDTH), y: Math.floor(random() * HEIGHT) });
  for (const goal of [...Array.from({ length: 30 }, anywhere), ...cellsMarked("*")]) {
    const cells = walk(explorer, goal);
    expect(explorer.path).toHaveLength(1);
    expect(cells.filter((cell, i) => i > 0 && !explorer.dungeon.canStep(cells[i - 1], cell))).toEqual([]);
  }
  expect(explorer.gems).toEqual([]);
});
