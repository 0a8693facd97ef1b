import { describe, expect, test } from "vitest";
import { palette } from "../../examples/playground/drawing/palette";
import { useBrowser } from "./support/fixtures";
import {
  BACKENDS,
  choose,
  chooseBackend,
  click,
  coloursAt,
  drag,
  expectReadouts,
  middleOf,
  nextReadouts,
  notice,
  openStopped,
  pixelsOf,
  readouts,
  sceneAddress,
} from "./support/playground";

const visit = useBrowser();
const cell = (x, y) => [(x + 0.5) / 20, (y + 0.5) / 20];

async function walkTo(page, x, y) {
  await choose(page, "Walk");
  await click(page, cell(x, y));
  return expectReadouts(page, { Status: "Arrived", Cell: `${x}, ${y}` });
}

/** With the waiter standing at (17, 2). */
async function emptyRoom(backend) {
  const page = await visit(sceneAddress("waiter"), { hurried: true });
  await chooseBackend(page, backend);
  await page.getByLabel("Map", { exact: true }).selectOption("empty");
  await expectReadouts(page, { Status: "Arrived", Cell: "17, 2", Cost: (15 * Math.SQRT2).toFixed(2) });
  return page;
}

/** The figures lag a little, so they count only once they are newer than the change of setting. */
async function expectTripAgain(page, goal) {
  await nextReadouts(page);
  return expectReadouts(page, { Status: "Arrived", Cell: goal });
}

function openFile(page, name, text) {
  return page.locator("[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
}

describe.each(BACKENDS)("on %s", (backend) => {
  test("he goes round a drawn wall, is stopped by a closed one, and passes once it is erased", async () => {
    const page = await emptyRoom(backend);
    await choose(page, "Wall");
    await drag(page, cell(15, 0), cell(15, 4));
    expect(await walkTo(page, 14, 2)).toMatchObject({ "Running on": backend, Cost: (7 + Math.SQRT2).toFixed(2) });

    await choose(page, "Wall");
    await drag(page, cell(15, 4), cell(15, 19));
    await choose(page, "Walk");
    await click(page, cell(17, 2));
    await expectReadouts(page, { Status: "No way", Cell: "14, 2" });

    await choose(page, "Erase");
    await click(page, cell(15, 2));
    await expectReadouts(page, { Status: "Arrived", Cell: "17, 2", Cost: "3.00" });
  });

  test("mud costs four a step, with jump points too, until it is erased", async () => {
    const page = await emptyRoom(backend);
    await choose(page, "Jump points");
    await expectTripAgain(page, "17, 2");
    await choose(page, "Mud");
    await drag(page, cell(15, 0), cell(15, 19));
    expect((await walkTo(page, 13, 2)).Cost).toBe("7.00");

    await choose(page, "Wall");
    await click(page, cell(15, 19));
    await choose(page, "Erase");
    await drag(page, cell(15, 0), cell(15, 18));
    expect((await walkTo(page, 17, 2)).Cost).toBe("4.00");
  });

  test("the algorithms agree on the cost and differ in work; the diagonal rule changes the cost", async () => {
    const page = await emptyRoom(backend);
    const byAStar = await walkTo(page, 13, 5);
    await choose(page, "Dijkstra");
    await expectTripAgain(page, "13, 5");
    const byDijkstra = await walkTo(page, 9, 8);
    await expect.poll(() => pixelsOf(page, palette.explored)).toBeGreaterThan(10_000);
    await choose(page, "Jump points");
    await expectTripAgain(page, "9, 8");
    const byJumps = await walkTo(page, 13, 5);
    expect(await pixelsOf(page, palette.explored)).toBe(0);
    for (const { Cost } of [byAStar, byDijkstra, byJumps]) expect(Cost).toBe((1 + 3 * Math.SQRT2).toFixed(2));
    expect(Number(byDijkstra.Expanded)).toBeGreaterThan(5 * Number(byAStar.Expanded));

    await page.getByLabel("Diagonal steps").selectOption("never");
    await expectTripAgain(page, "13, 5");
    expect(await walkTo(page, 9, 8)).toMatchObject({ "Running on": backend, Cost: "7.00" });
  });
});

test("a change of setting, on the way or after it, makes the same trip again", async () => {
  const page = await openStopped(visit, "waiter");
  await page.clock.runFor(1000);
  const { Cost, Expanded, Status } = await readouts(page);
  expect(Status).toBe("Walking");
  await choose(page, "TypeScript");
  await page.clock.runFor(300);
  expect(await readouts(page)).toMatchObject({ "Running on": "TypeScript", Cost, Expanded });

  await page.clock.runFor(5000);
  await expectReadouts(page, { Status: "Arrived", Cell: "17, 2" });
  // A wall in a far corner, drawn once he has arrived, does not lose the trip.
  await choose(page, "Wall");
  await click(page, cell(19, 19));
  const changes = [
    () => choose(page, "WebAssembly"),
    () => choose(page, "Dijkstra"),
    () => page.getByLabel("Explored").click(),
    () => page.getByLabel("Smoothed").click(),
  ];
  for (const change of changes) {
    await change();
    await page.clock.runFor(300);
    const shown = await readouts(page);
    expect(shown).toMatchObject({ Status: "Walking", Cost });
    expect(Number.parseInt(shown.Cell, 10)).toBeLessThan(5);
  }
});

test('with diagonal steps "Never" he is only ever between two cells that share a side', async () => {
  const page = await openStopped(visit, "waiter");
  await page.getByLabel("Map", { exact: true }).selectOption("empty");
  await page.getByLabel("Diagonal steps").selectOption("never");
  expect(await notice(page)).toContain("straight steps only");
  for (let sample = 0; sample < 10; sample++) {
    await page.clock.runFor(130);
    const offCentre = (await middleOf(page, palette.amber)).map((at) => Math.abs(((at * 20) % 1) - 0.5));
    expect(Math.min(...offCentre)).toBeLessThan(0.05);
  }
  await expectReadouts(page, { Status: "Walking", Cost: "30.00" });
});

test.each(["A*", "Jump points"])(
  "%s: sent to a sealed spot, he is said to go to the nearest cell",
  async (algorithm) => {
    const page = await visit(sceneAddress("waiter"), { hurried: true });
    await choose(page, algorithm);
    await page.getByLabel("Map", { exact: true }).selectOption("empty");
    await expectReadouts(page, { Status: "Arrived", Cost: "21.21" });
    await choose(page, "Wall");
    await drag(page, cell(12, 0), cell(12, 4), cell(0, 4));
    await choose(page, "Walk");
    await click(page, cell(11, 2));
    await expectReadouts(page, { Status: "No way", Cell: "13, 2", "Cost to nearest": "4.00" });
    expect(await notice(page)).toBe("No way leads to 11, 2, so the walk ends at the nearest cell, 13, 2.");
    expect(await pixelsOf(page, palette.red)).toBeGreaterThan(30);
  },
);

test("a trip with no way stays on show when mud is dabbed elsewhere", async () => {
  const page = await emptyRoom("WebAssembly");
  await choose(page, "Wall");
  await click(page, cell(10, 2));
  await choose(page, "Walk");
  await click(page, cell(10, 2));
  const trip = { Status: "No way", Cell: "11, 2", "Cost to nearest": "6.00" };
  await expectReadouts(page, trip);
  await expect.poll(async () => (await middleOf(page, palette.amber))[0]).toBeCloseTo(11.5 / 20, 2);
  await nextReadouts(page);
  await choose(page, "Mud");
  await click(page, cell(3, 17));
  expect(await nextReadouts(page)).toMatchObject(trip);
});

test("a refusal gives way to the message that it covered", async () => {
  const page = await openStopped(visit, "waiter");
  await choose(page, "Jump points");
  const message = await notice(page);
  await choose(page, "Wall");
  await click(page, cell(2, 17));
  expect(await notice(page)).toBe("No wall is built where he stands.");
  await page.clock.fastForward(5000);
  expect(await notice(page)).toBe(message);
});

test("a brush says why it left a cell alone", async () => {
  const page = await emptyRoom("WebAssembly");
  await choose(page, "Wall");
  await drag(page, cell(17, 1), cell(17, 2));
  expect(await notice(page)).toContain("where he stands");
  await choose(page, "Mud");
  await drag(page, cell(16, 1), cell(17, 1));
  expect(await notice(page)).toContain("erase it first");
  const edges = [cell(16, 0.65), cell(17, 0.65)];
  await expect.poll(() => coloursAt(page, edges)).toEqual([palette.mud, palette.wall]);
});

test("he turns to a new click without finishing his walk", async () => {
  const page = await openStopped(visit, "waiter");
  await page.getByLabel("Map", { exact: true }).selectOption("empty");
  await page.clock.runFor(4000);
  await expectReadouts(page, { Status: "Arrived", Cell: "17, 2" });
  async function cellAfterASecond() {
    await page.clock.runFor(1000);
    return (await readouts(page)).Cell.split(", ").map(Number);
  }

  await click(page, cell(0, 2));
  const [x, y] = await cellAfterASecond();
  expect(y).toBe(2);
  expect(x).toBeGreaterThan(8);
  expect(x).toBeLessThan(15);
  await click(page, cell(x, 19));
  const [laterX, laterY] = await cellAfterASecond();
  expect(Math.abs(laterX - x)).toBeLessThanOrEqual(2);
  expect(laterY).toBeGreaterThan(4);
});

test.each([
  ["marsh", "128"],
  ["caves", "512"],
])("he crosses the %s, %s cells wide", async (level, width) => {
  const page = await visit(sceneAddress("waiter"), { hurried: true });
  await page.getByLabel("Map", { exact: true }).selectOption(level);
  await expect.poll(async () => Number((await readouts(page)).Cost)).toBeGreaterThan(width / 2);
  await expectReadouts(page, { "Running on": "WebAssembly", Status: "Arrived" });
});

test("a Moving AI file opens, also with a byte order mark and Windows line ends", async () => {
  const page = await visit(sceneAddress("waiter"), { hurried: true });
  await openFile(page, "bend.map", "\uFEFFtype octile\r\nheight 3\r\nwidth 4\r\nmap\r\n....\r\n@@T.\r\n....\r\n");
  await expect.poll(() => notice(page)).toBe("Opened bend.map: 4 × 3 cells.");
  await click(page, [0.1, 0.9]);
  await expectReadouts(page, { Status: "Arrived", Cell: "0, 2" });
  await click(page, [0.1, 0.1]);
  await expectReadouts(page, { Status: "Arrived", Cell: "0, 0", Cost: "8.00" });
});

test("a bad file's message is shown as text, and the room stays", async () => {
  const page = await visit(sceneAddress("waiter"), { hurried: true });
  await openFile(page, "<b>notes.map", "<i>not a map</i>");
  await expect.poll(() => notice(page)).toMatch(/<b>notes\.map.*\b1\b/);
  expect(await page.getByRole("status").locator("*").count()).toBe(0);
  await openFile(page, "solid.map", "type octile\nheight 1\nwidth 2\nmap\n@@\n");
  await expect.poll(() => notice(page)).toMatch(/^solid.map has no open cell to stand on. Open a Moving AI/);
  await openFile(page, "blank.map", "");
  await expect.poll(() => notice(page)).toMatch(/^blank.map is empty. Open a Moving AI/);
  await openFile(page, "room.png", "\x89PNG");
  await expect.poll(() => notice(page)).toMatch(/^room.png is a picture.* Open a Moving AI/);
  await expectReadouts(page, { Status: "Arrived", Cell: "17, 2" });
});
