import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { palette } from "../../examples/playground/drawing/palette";
import { FIREFOX } from "./support/browsers";
import { useBrowser } from "./support/fixtures";
import {
  choose,
  chooseBackend,
  click,
  coloursAt,
  expectReadouts,
  middleOf,
  nextReadouts,
  notice,
  sceneAddress,
} from "./support/playground";

const visit = useBrowser();

const TILESET = `<tileset name="stone" tilewidth="8" tileheight="8" tilecount="2">
  <tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>
</tileset>`;
const MAP = `<map orientation="orthogonal" width="3" height="3" tilewidth="8" tileheight="8">
  <tileset firstgid="1" source="../art/Stone.tsx"/>
  <layer name="&lt;b&gt;floor" width="3" height="3"><data encoding="csv">1,2,1, 1,2,1, 1,1,1</data></layer>
</map>`;

const WHAT_TO_OPEN = "Open a Tiled map (.tmx, .tmj) or an LDtk project (.ldtk).";

/** `layers` has each layer's tiles, by its name. */
function tiledMap(width, layers, fields = {}) {
  const size = { width, height: Object.values(layers)[0].length / width };
  return JSON.stringify({
    ...{ orientation: "orthogonal", ...size, tilewidth: 32, tileheight: 32 },
    tilesets: [{ firstgid: 1, name: "stone", tilewidth: 32, tileheight: 32, tilecount: 4 }],
    layers: Object.entries(layers).map(([name, data]) => ({ type: "tilelayer", name, ...size, data })),
    ...fields,
  });
}

function switchedOn(page) {
  return page.locator(".toggle:has(:checked)").allTextContents();
}

function ldtkProject(...rows) {
  const layer = { uid: 1, identifier: "Ground", type: "IntGrid", intGridValues: [{ value: 1, identifier: "wall" }] };
  const levels = rows.map((intGridCsv, i) => {
    const size = { __cWid: intGridCsv.length, __cHei: 1, __gridSize: 8 };
    const layerInstances = [{ __identifier: "Ground", __type: "IntGrid", layerDefUid: 1, ...size, intGridCsv }];
    return { identifier: `Cave_${i}`, worldX: 0, worldY: 0, pxWid: 8 * intGridCsv.length, pxHei: 8, layerInstances };
  });
  return JSON.stringify({ jsonVersion: "1.5.3", defs: { layers: [layer], tilesets: [], entities: [] }, levels });
}

async function openScene() {
  const page = await visit(sceneAddress("your-level"), { hurried: true });
  await expectReadouts(page, { Cells: "24 × 16" });
  return page;
}

function open(page, files) {
  const toFile = ([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  return page.locator("[type=file]").setInputFiles(Object.entries(files).map(toFile));
}

test("a Tiled map asks for its tileset, and is then walked round what is chosen as solid", async () => {
  const page = await openScene();
  await open(page, { "keep.tmx": MAP });
  await expect.poll(() => notice(page)).toBe("keep.tmx also needs ../art/Stone.tsx. Open that next.");
  await open(page, { "stone.png": "\x89PNG" });
  await expect.poll(() => notice(page)).toMatch(/^stone.png is a picture, and none is needed. keep.tmx also needs/);
  await open(page, { "stone.tsx": TILESET });
  await expectReadouts(page, { Cells: "3 × 3" });

  await choose(page, "Start there");
  await click(page, [0.1, 0.1]);
  await choose(page, "Walk there");
  await click(page, [0.9, 0.1]);
  await expectReadouts(page, { Status: "Arrived", Cell: "2, 0", Length: "6.00" });
  expect(await chooseBackend(page, "TypeScript")).toMatchObject({ Status: "Arrived", Cell: "2, 0" });
  await page.getByLabel("Property collides").uncheck();
  expect(await nextReadouts(page)).toMatchObject({ Status: "Arrived", Cell: "2, 0" });
  await click(page, [0.1, 0.1]);
  await expectReadouts(page, { Status: "Arrived", Cell: "0, 0", Length: "2.00" });
  await page.getByLabel("Layer <b>floor").check();
  expect(await notice(page)).toContain("nowhere to stand");
  await page.getByLabel("Layer <b>floor").uncheck();
  expect(await nextReadouts(page)).toMatchObject({ Status: "Arrived", Cell: "0, 0" });
});

test("an LDtk project dropped on another scene's panel opens; choices hold from level to level, and past a bad file", async () => {
  const page = await visit(sceneAddress("graph"), { hurried: true });
  const wasLeftToBrowser = await page.locator("aside").evaluate(
    (panel, text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "caves.json"));
      const send = (type) =>
        panel.dispatchEvent(new DragEvent(type, { bubbles: true, cancelable: true, dataTransfer }));
      return ["dragover", "drop"].map(send);
    },
    ldtkProject([0, 1], [0, 0, 0, 1, 0]),
  );
  expect(wasLeftToBrowser).toEqual([false, false]);
  await expectReadouts(page, { Cells: "2 × 1" });
  await page.getByLabel("Level", { exact: true }).selectOption("Cave_1");
  await expectReadouts(page, { Cells: "5 × 1" });
  await click(page, [0.9, 0.5]);
  await expectReadouts(page, { Status: "No way", Cell: "2, 0" });
  await page.getByLabel("Ground: wall").uncheck();
  await expectReadouts(page, { Status: "Arrived", Cell: "4, 0", Length: "2.00" });
  for (const name of ["Cave_0", "Cave_1"]) {
    await page.getByLabel("Level", { exact: true }).selectOption(name);
    expect(await switchedOn(page)).toEqual([]);
  }

  await open(page, { "notes.txt": "hello" });
  await expect.poll(() => notice(page)).toBe(`notes.txt is not a level. ${WHAT_TO_OPEN}`);
  await open(page, { "cut.tmx": MAP.slice(0, 120) });
  await expect.poll(() => notice(page)).toMatch(/^cut\.tmx: .*cut off/);
  await expectReadouts(page, { Cells: "5 × 1" });
});

test("it guesses what is solid from names, names what is on above a long list, and with no guess asks", async () => {
  const page = await openScene();
  const map = (...names) => tiledMap(2, Object.fromEntries(names.map((name) => [name, [0, 1]])));
  const decor = Array.from({ length: 30 }, (_, i) => `Decor ${i}`);
  await open(page, { "a.tmj": map("Wall shadows", ...decor, "Collisions") });
  await expect.poll(() => switchedOn(page)).toEqual(["Layer Collisions"]);
  expect(await page.locator(".toggles :is(b, .hint)").allTextContents()).toEqual(["1 of 32 on", "Layer Collisions"]);
  await page.locator("aside.has-more").waitFor();

  await open(page, {
    "b.tmj": map("Non-solid", "noCollision", "is_not_solid", "Unblocked", "Wallpaper", "Stone walls"),
  });
  await expect.poll(() => switchedOn(page)).toEqual(["Layer Stone walls"]);
  await open(page, { "c.tmj": map("Ground") });
  await expect.poll(() => notice(page)).toContain("Choose that in the list");
});

test("on a map of one layer, a tile that is clicked is solid wherever it lies, or open again", async () => {
  const page = await openScene();
  await open(page, { "desert.tmj": tiledMap(5, { Ground: [1, 2, 1, 2, 3] }) });
  await expectReadouts(page, { Cells: "5 × 1" });
  const tops = [0.1, 0.3, 0.5, 0.7, 0.9].map((x) => [x - 0.09, 0.03]);
  const walls = async () =>
    (await coloursAt(page, tops)).map((colour) => (colour === palette.wall ? "#" : ".")).join("");
  await choose(page, "Flip tile");
  await click(page, [0.3, 0.5]);
  await expect.poll(walls).toBe(".#.#.");
  expect(await switchedOn(page)).toEqual(["Ground: stone tile 1"]);
  await click(page, [0.7, 0.5]);
  await expect.poll(walls).toBe(".....");
  await page.getByLabel("Layer Ground").check();
  await click(page, [0.1, 0.5]);
  await expect.poll(walls).toBe(".#.##");
});

test("each file that is of no use is named with its cause, and the good ones among them open", async () => {
  const page = await openScene();
  for (const [name, text, cause] of [
    ["blank.tmx", "\n", "is empty."],
    ["shot.PNG", "\x89PNG", "is a picture, and none is needed."],
    ["maps.zip", "PK\x03\x04\0", "is not UTF-8 text. If it is an archive, unpack it."],
    ["stone.tsx", TILESET, "is a tileset, which opens only with a map that uses it."],
  ]) {
    await open(page, { [name]: text });
    await expect.poll(() => notice(page)).toBe(`${name} ${cause} ${WHAT_TO_OPEN}`);
  }
  await open(page, {
    "cut.tmj": '{ "wid',
    "blank.tmj": "",
    "keep.tmx": MAP,
    "hall.tmj": tiledMap(2, { Walls: [0, 1] }),
  });
  await expectReadouts(page, { Cells: "3 × 3" });
  expect(await notice(page)).toMatch(/^blank\.tmj is empty\. cut\.tmj: .*cut off.* Mend it, and open it again\.$/);
  expect(await page.locator("option").allTextContents()).toEqual(["keep.tmx", "hall.tmj"]);
});

const TWO_TILESETS = tiledMap(
  3,
  { Ground: [1, 2, 4] },
  {
    tilesets: ["cave", "town"].map((folder, i) => ({ firstgid: 1 + 2 * i, source: `../${folder}/tiles.tsx` })),
  },
);

test("of two tilesets with one name, it asks for the second", async () => {
  const page = await openScene();
  await open(page, { "both.tmj": TWO_TILESETS, "tiles.tsx": TILESET });
  await expect
    .poll(() => notice(page))
    .toBe(
      "both.tmj also needs ../town/tiles.tsx. The tiles.tsx that you chose was taken for ../cave/tiles.tsx. Open the other next.",
    );
  await open(page, { "tiles.tsx": TILESET.replace("collides", "solid") });
  await expect.poll(() => switchedOn(page)).toEqual(["Property collides", "Property solid"]);
});

// Only Chromium's own protocol can drop a real folder.
test.skipIf(FIREFOX)("a dropped folder opens with each tileset in its place, or is said to hold no map", async () => {
  const root = mkdtempSync(join(tmpdir(), "gamestruct-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const files = {
    "maps/both.tmj": TWO_TILESETS,
    "cave/tiles.tsx": TILESET.replace("collides", "mossy"),
    "town/tiles.tsx": TILESET,
    "art/a.png": "PNG",
  };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  const page = await openScene();
  const session = await page.context().newCDPSession(page);
  async function drop(folder) {
    const data = { items: [], files: [folder], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"])
      await session.send("Input.dispatchDragEvent", { type, x: 1000, y: 100, data });
  }
  await drop(join(root, "art"));
  await expect.poll(() => notice(page)).toBe(`The folder art holds no map. ${WHAT_TO_OPEN}`);
  await drop(root);
  await expectReadouts(page, { Cells: "3 × 1", Status: "Arrived" });
  expect(await coloursAt(page, [[0.9, 0.03]])).toEqual([palette.wall]);
  expect(await coloursAt(page, [[0.5, 0.03]])).not.toEqual([palette.wall]);
});

test("an LDtk entity with its pivot at its feet is drawn in its own cell", async () => {
  const page = await openScene();
  const project = JSON.parse(ldtkProject([0, 0, 0, 0, 0]));
  const entityInstances = [{ __identifier: "Chest", px: [20, 8], __pivot: [0.5, 1], width: 8, height: 8 }];
  const [ground] = project.levels[0].layerInstances;
  project.levels[0].layerInstances.unshift({
    ...ground,
    __identifier: "Things",
    __type: "Entities",
    intGridCsv: [],
    entityInstances,
  });
  await open(page, { "chest.ldtk": JSON.stringify(project) });
  await expectReadouts(page, { Cells: "5 × 1", Status: "Arrived" });
  expect(await middleOf(page, palette.blue)).toEqual([expect.closeTo(0.5, 1), expect.closeTo(0.5, 1)]);
});

test("every orientation is walked round a wall, on a mesh and, unless it is staggered, on a grid", async () => {
  const page = await openScene();
  const stagger = { staggeraxis: "y", staggerindex: "odd" };
  // Where Tiled draws the middle of a cell of 32 × 32 pixels, and the size of a map of 5 × 5.
  const orientations = {
    orthogonal: [{}, (x, y) => [32 * x + 16, 32 * y + 16], [160, 160]],
    isometric: [{}, (x, y) => [80 + 16 * (x - y), 16 * (x + y) + 16], [160, 160]],
    oblique: [{ skewx: 8 }, (x, y) => [32 * x + 8 * y + 20, 32 * y + 16], [200, 160]],
    hexagonal: [{ ...stagger, hexsidelength: 16 }, (x, y) => [32 * x + 16 * (y % 2) + 16, 24 * y + 16], [176, 128]],
    staggered: [stagger, (x, y) => [32 * x + 16 * (y % 2) + 16, 16 * y + 16], [176, 96]],
  };
  // Cells 2, 0 to 2, 2.
  const Walls = Array.from({ length: 25 }, (_, i) => (i % 5 === 2 && i < 15 ? 1 : 0));
  for (const [orientation, [fields, middle, size]] of Object.entries(orientations)) {
    const at = (x, y) => middle(x, y).map((pixel, axis) => pixel / size[axis]);
    await open(page, { [`${orientation}.tmj`]: tiledMap(5, { Walls }, { orientation, ...fields }) });
    await expect.poll(() => page.locator("option").textContent()).toContain(orientation);
    expect(await page.getByRole("radio", { name: "Grid" }).isDisabled()).toBe(orientation === "staggered");
    for (const ground of orientation === "staggered" ? ["Mesh"] : ["Grid", "Mesh"]) {
      await choose(page, ground);
      await choose(page, "Start there");
      await click(page, at(1, 0));
      await choose(page, "Walk there");
      await click(page, at(3, 0));
      const length = ground === "Grid" ? "Length" : "Length in pixels";
      const straight = ground === "Grid" ? 2 : Math.hypot(...middle(3, 0).map((end, axis) => end - middle(1, 0)[axis]));
      const isDetour = expect.toSatisfy((shown) => Number(shown) > 1.8 * straight);
      await expectReadouts(page, { Status: "Arrived", Cell: "3, 0", [length]: isDetour });
      expect(await coloursAt(page, [at(2, 0)]), `${orientation} ${ground}`).toEqual([palette.wall]);
    }
  }
});

test("an object is solid on an isometric map too", async () => {
  const page = await openScene();
  const map = JSON.parse(tiledMap(3, { Ground: [1, 1, 1] }, { orientation: "isometric" }));
  map.layers.push({ type: "objectgroup", name: "Collision", objects: [{ id: 1, x: 32, y: 0, width: 32, height: 32 }] });
  await open(page, { "iso.tmj": JSON.stringify(map) });
  await expectReadouts(page, { Cells: "3 × 1", Cell: "0, 0" });
  await click(page, [0.75, 0.75]);
  await expectReadouts(page, { Status: "No way", Cell: "0, 0" });
});
