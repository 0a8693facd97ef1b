import { expect, test } from "vitest";
import { palette } from "../../examples/playground/drawing/palette";
import { CRATE_COLOUR } from "../../examples/playground/stealth/draw";
import { Heist } from "../../examples/playground/stealth/heist";
import { ENTRANCE, GEM, GUARDS, MUSEUM, SHUT } from "../../examples/playground/stealth/museum";
import { useBrowser } from "./support/fixtures";
import {
  choose,
  chooseBackend,
  click,
  coloursAt,
  drag,
  expectReadouts,
  middleOf,
  sceneAddress,
} from "./support/playground";

const visit = useBrowser();
const at = (x, y) => [x / MUSEUM.width, y / MUSEUM.height];

function play(heist, seconds) {
  for (let frame = 0; frame < 20 * seconds; frame++) heist.step(0.05);
}

test("the crate and the door are dragged, the mesh is shown, and a thief who stands about is caught", async () => {
  const page = await visit(sceneAddress("stealth"), { hurried: true, viewport: { width: 900, height: 560 } });
  await drag(page, at(29, 37), at(29, 45));
  await expect.poll(() => coloursAt(page, [at(29, 45)])).toEqual([CRATE_COLOUR]);
  await drag(page, at(51, 9.4), at(60, 14));
  await expect.poll(() => coloursAt(page, [at(56, 11)])).toEqual([palette.green]);

  const corner = [at(3, 3)];
  await expect.poll(() => coloursAt(page, corner)).toEqual([palette.floor]);
  await choose(page, "Small");
  await expect.poll(() => coloursAt(page, corner)).not.toEqual([palette.floor]);

  await chooseBackend(page, "TypeScript");
  await click(page, at(30, 24));
  await expectReadouts(page, { Caught: "1", Stolen: "0" });
  expect((await middleOf(page, palette.amber))[0]).toBeCloseTo(ENTRANCE.x / MUSEUM.width, 1);
});

test("the keyboard's cursor sends the thief", async () => {
  const page = await visit(sceneAddress("stealth"), { hurried: true, viewport: { width: 900, height: 560 } });
  await page.locator("canvas").press("Space");
  await expect.poll(async () => (await middleOf(page, palette.amber))[0]).toBeGreaterThan(0.25);
});

test("with the door shut, only the smallest bodies get into the vault", () => {
  const heist = new Heist("wasm");
  const whoFits = () => GUARDS.map(({ radius }) => heist.mesh.isReachable({ x: 48, y: 27 }, GEM, { radius }));
  expect(whoFits()).toEqual([true, true, true]);
  heist.swingDoor(SHUT);
  expect(whoFits()).toEqual([true, false, false]);
});

test("the crate hides the thief from a guard who would see him", () => {
  const isSeen = (crate) => {
    const heist = new Heist("wasm");
    heist.crowd.place(heist.thief, { x: 22, y: 5 });
    Object.assign(heist.crate, crate);
    heist.dragCrate(crate);
    heist.step(0.05);
    return heist.guards[1].seesThief;
  };
  expect([isSeen({ x: 29, y: 37 }), isSeen({ x: 15, y: 6 })]).toEqual([true, false]);
});

test("with the guards away, the gem is fetched and brought home", () => {
  const heist = new Heist("wasm");
  heist.guards.length = 0;
  for (const goal of [{ x: GEM.x, y: GEM.y }, ENTRANCE]) {
    heist.crowd.moveTo(heist.thief, goal);
    play(heist, 12);
    expect(heist.hasGem).toBe(goal !== ENTRANCE);
  }
  expect(heist.stolen).toBe(1);
});
