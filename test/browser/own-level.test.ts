import { expect, test } from "vitest";
import { useBrowser } from "./support/fixtures";
import { choose, chooseBackend, click, expectReadouts, notice, sceneAddress } from "./support/playground";

const visit = useBrowser();

const TILESET = `<tileset name="stone" tilewidth="8" tileheight="8" tilecount="2">
  <tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>
</tileset>`;
const MAP = `<map orientation="orthogonal" width="3" height="3" tilewidth="8" tileheight="8">
  <tileset firstgid="1" source="../art/Stone.tsx"/>
  <layer name="&lt;b&gt;floor" width="3" height="3"><data encoding="csv">1,2,1, 1,2,1, 1,1,1</data></layer>
</map>`;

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
  await open(page, { "stone.tsx": TILESET });
  await expectReadouts(page, { Cells: "3 × 3" });

  await choose(page, "Start there");
  await click(page, [0.1, 0.1]);
  await choose(page, "Walk there");
  await click(page, [0.9, 0.1]);
  await expectReadouts(page, { Status: "Arrived", Cell: "2, 0", Length: "6.00" });
  expect(await chooseBackend(page, "TypeScript")).toMatchObject({ Length: "6.00" });
  await page.getByLabel("Property collides").uncheck();
  await expectReadouts(page, { Length: "2.00" });
  await page.getByLabel("Layer <b>floor").check();
  expect(await notice(page)).toContain("nowhere to stand");
});

test("a dropped LDtk project offers its levels, and a bad file leaves them as they are", async () => {
  const page = await openScene();
  await page.locator("canvas").evaluate(
    (canvas, text) => {
      const files = [new File([text], "caves.json")];
      canvas.dispatchEvent(Object.assign(new Event("drop", { bubbles: true }), { dataTransfer: { files } }));
    },
    ldtkProject([0, 0], [0, 0, 0, 1, 0]),
  );
  await expectReadouts(page, { Cells: "2 × 1" });
  await page.getByLabel("Level", { exact: true }).selectOption("Cave_1");
  await expectReadouts(page, { Cells: "5 × 1" });
  await click(page, [0.9, 0.5]);
  await expectReadouts(page, { Status: "No way", Cell: "2, 0" });

  await open(page, { "notes.txt": "hello" });
  await expect.poll(() => notice(page)).toBe("There is no Tiled map or LDtk project in notes.txt.");
  await open(page, { "cut.tmx": MAP.slice(0, 120) });
  await expect.poll(() => notice(page)).toMatch(/^cut\.tmx: .*cut off/);
  await expectReadouts(page, { Cells: "5 × 1" });
});

test("a layer of collisions is preferred to one of walls, and with neither it asks", async () => {
  const page = await openScene();
  const layer = (name) => ({ type: "tilelayer", name, width: 2, height: 1, data: [0, 1] });
  const size = { orientation: "orthogonal", width: 2, height: 1, tilewidth: 8, tileheight: 8 };
  const tilesets = [{ firstgid: 1, name: "stone", tilewidth: 8, tileheight: 8, tilecount: 1 }];
  const map = (...names) => JSON.stringify({ ...size, tilesets, layers: names.map(layer) });
  await open(page, { "a.tmj": map("Wall shadows", "Collisions") });
  await expect.poll(() => page.locator(".toggles :has(:checked)").allTextContents()).toEqual(["Layer Collisions"]);
  await open(page, { "b.tmj": map("Ground") });
  await expect.poll(() => notice(page)).toContain("Choose that in the list");
});
