import { expect, test } from "vitest";
import { palette } from "../../examples/playground/drawing/palette";
import { Battle } from "../../examples/playground/hexes/battle";
import { GROUND_COLOURS } from "../../examples/playground/hexes/draw";
import { CAN_TAP } from "./support/browsers";
import { useBrowser } from "./support/fixtures";
import { coloursAt, expectReadouts, notice, onCanvas, phone, pixelsOf, sceneAddress } from "./support/playground";

const visit = useBrowser();
/** On 11 × 8 hexagons with pointed tops, whose odd rows are shifted right. */
const at = (x, y, across = 0) => [(x + 0.5 + (y % 2) / 2 + across) / 11.5, (1.5 * y + 1) / 12.5];

test.runIf(CAN_TAP)("on a phone a knight is moved out, and trades blows with red", async () => {
  const page = await visit(sceneAddress("hexes"), { ...phone(360, 740), hurried: true });
  const tap = async (x, y) => page.touchscreen.tap(...(await onCanvas(page, at(x, y))));
  await tap(8, 3);
  expect(await notice(page)).toBe("That enemy is out of reach.");
  await tap(6, 4);
  expect(await notice(page)).toBe("Pick one of the dotted cells.");
  await tap(4, 4);
  await expect.poll(() => pixelsOf(page, palette.teal)).toBe(0);
  await page.getByRole("button", { name: "End turn" }).tap();

  const readouts = await expectReadouts(page, { Turn: "2, blue", "Red health": "12" });
  expect(Number(readouts["Blue health"])).toBeLessThan(12);
  await tap(4, 4);
  await tap(5, 4);
  await expectReadouts(page, { "Red health": "10" });
  await page.getByRole("button", { name: "New battle" }).tap();
  await expectReadouts(page, { Turn: "1, blue", "Blue health": "12" });
});

test("the keyboard's cursor picks an archer and moves it", async () => {
  const page = await visit(sceneAddress("hexes"), { hurried: true });
  const canvas = page.locator("canvas");
  const left = (steps) => Array(steps).fill("ArrowLeft");
  for (const key of [...left(6), "ArrowUp", "Space", ...left(2), "Space"]) await canvas.press(key);
  const isVacant = async (x, y) => (await coloursAt(page, [at(x, y, 0.25)]))[0] === GROUND_COLOURS.Grass;
  await expect.poll(async () => [await isVacant(0, 3), await isVacant(1, 3)]).toEqual([false, true]);
});

test("when the computer plays both sides, no two pieces share a cell, and one side wins", () => {
  const battle = new Battle();
  while (!battle.winner && battle.turn < 20) {
    for (const piece of battle.army(battle.side)) {
      if (battle.winner) break;
      battle.move(piece, battle.bestCell(piece));
      const [target] = battle.targets(piece);
      if (target) battle.strike(piece, target);
      expect(new Set(battle.pieces.map(({ x, y }) => `${x},${y}`)).size).toBe(battle.pieces.length);
    }
    battle.endTurn();
  }
  expect(battle.winner).toBeDefined();
});
