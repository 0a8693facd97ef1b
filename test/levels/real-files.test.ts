import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { readLdtk, readTiled } from "../../bindings/levels";
import { dataPath, describeWithData } from "../support/data";
import { boundsOf, picture } from "../support/levels";
import { expectTiledCells } from "./tiled-renderer";

// For each level, the figures of `summarise`. They were worked out by a separate reader, in Python with Shapely.
const EXPECTED = {
  "halftheopposite+TOSIOS/packages/common/src/maps/small.json": [[16, 16, 5, 2957718, 0, 0, 0, 462]],
  "berkuteagle+bomberman/public/assets/game.json": [[25, 25, 4, 64267764, 0, 0, 0, 772]],
  "chlab+run-to-the-reithalle/assets/tilemaps/demo.json": [[50, 6, 3, 7465525, 32, 16, 129054, 409]],
  "devshareacademy+monster-tamer/assets/data/forest_1.json": [[20, 12, 10, 319704, 42, 4, 27840, 884]],
  "JSLegendDev+JavaScript-Metroidvania/maps/room1.json": [[50, 50, 8, 453576189, 17, 88, 290378, 2821]],
  "PatBG+LD56/public/assets/map1.json": [[30, 20, 8, 915364, 235, 3, 27950, 504]],
  "Sta-Win+rts-phaser/public/assets/map.json": [[32, 24, 3, 3484809, 860, 46, 132454, 813]],
  "DarkFalc0n+tenebris/public/assets/map.json": [[100, 12, 4, 5673010, 0, 0, 0, 597]],
  "Annoraaq+grid-engine/docs/public/assets/one-way.json": [[20, 20, 2, 10990644, 184, 0, 0, 405]],
  "Annoraaq+grid-engine/docs/public/assets/tile-costs.json": [[20, 20, 2, 10990644, 187, 0, 0, 405]],
  "melonjs+examples/platformer/data/map/map1.json": [[54, 30, 8, 14089278, 13, 26, 244199, 288]],
  "melonjs+examples/tiled_example_loader/data/map/desert.tmj": [[40, 40, 1, 38235626, 0, 0, 0, 1600]],
  "melonjs+examples/isometric_rpg/data/map/isometric.tmx": [[20, 20, 5, 2914660, 0, 9, 43200, null]],
  "melonjs+examples/isometric_rpg/data/map/isometric_staggered.tmx": [[32, 64, 1, 7761487, 0, 0, 0, null]],
  "pythonarcade+pytiled_parser/tests/test_data/layer_tests/all_layer_types/map.json": [
    [8, 6, 2, 38024, 48, 1, 838, 54],
  ],
  "pythonarcade+pytiled_parser/tests/test_data/layer_tests/b64_zlib/map.json": [[8, 6, 2, 38024, 0, 1, 838, 54]],
  "pythonarcade+pytiled_parser/tests/test_data/layer_tests/b64_gzip/map.json": [[8, 6, 2, 38024, 0, 1, 838, 54]],
  "pythonarcade+pytiled_parser/tests/test_data/layer_tests/b64_zstd/map.json": [[8, 6, 2, 38024, 0, 1, 838, 54]],
  "pythonarcade+pytiled_parser/tests/test_data/map_tests/hexagonal/map.json": [[10, 10, 1, 38870, 0, 0, 0, null]],
  "excaliburjs+excalibur-tiled/test/unit/tiled/parser-spec/orthogonal-complex.tmj": [
    [10, 10, 5, 174263, 848, 5, 4839, 171],
  ],
  "excaliburjs+excalibur-tiled/example/orthogonal-infinite/orthogonal-infinite.tmj": [
    [112, 80, 4, 12488405, 30, 4, 3166, 613],
  ],
  "excaliburjs+excalibur-tiled/example/isometric/isometric.tmx": [[10, 10, 7, 101522, 127, 13, 6294, null]],
  "mapeditor+tiled/examples/sticker-knight/map/sandbox.tmx": [[79, 45, 11, 0, 47, 114, 1252153, 4299]],
  "deepnight+ldtk/app/extraFiles/samples/AutoLayers_2_stamps.ldtk": [[17, 16, 1, 24512, 0, 0, 0, 82]],
  "deepnight+ldtk/app/extraFiles/samples/SeparateLevelFiles.ldtk": [
    [15, 15, 1, 3978, 0, 0, 0, 18],
    [15, 15, 1, 4508, 0, 0, 0, 20],
    [15, 15, 1, 2926, 0, 0, 0, 13],
  ],
  "deepnight+ldtk/app/extraFiles/samples/Typical_2D_platformer_example.ldtk": [
    [53, 21, 4, 121719045, 10, 7, 20852, 1307],
    [42, 22, 4, 53451278, 9, 6, 9864, 1045],
    [29, 16, 4, 8843157, 2, 1, 4620, 510],
    [19, 20, 4, 4389193, 1, 1, 4456, 424],
  ],
  "excaliburjs+excalibur-ldtk/sample/autotile/autotile.ldtk": [[16, 16, 2, 55691, 0, 0, 0, 131]],
};

const sum = (list, term) => list.reduce((total, item, index) => total + term(item, index), 0);

/** Sums in which any tile, property, object or wall that is missing or out of place shows. */
function summarise(level, hasWalls) {
  const { width, height, layers, objects } = level;
  const cells = Array.from({ length: width * height }, (_, cell) =>
    level.tilesAt(cell % width, Math.floor(cell / width)),
  );
  const tileSum = sum(cells, (tiles, cell) => (cell + 1) * sum(tiles, ({ id }) => id + 1));
  const propertyCount = sum([...cells.flat(), ...objects], ({ properties }) => Object.keys(properties).length);
  const boundsSum = sum(objects, ({ shapes }) => sum(boundsOf(shapes), (side, index) => side * (index + 1)));
  const wallsOf = (solid) => picture(level.toGrid({ solid })).split("#").length - 1;
  const wallCount = hasWalls ? sum([...new Set(layers)], wallsOf) : null;
  return [width, height, layers.length, tileSum, propertyCount, objects.length, boundsSum, wallCount];
}

describeWithData("level files from published games and editors", () => {
  it.each(Object.entries(EXPECTED))("reads %s", async (name, expected) => {
    const file = dataPath("levels", name);
    const read = (path) => readFileSync(join(dirname(file), path), "utf8");
    const text = readFileSync(file, "utf8");
    const levels = name.endsWith(".ldtk") ? await readLdtk(text, read) : [await readTiled(text, read)];
    // An oval is a polygon here, so the sum of the bounds is held only to a few pixels.
    expect(levels.map((level, index) => summarise(level, expected[index][7] !== null))).toEqual(
      expected.map((figures) => figures.with(6, expect.closeTo(figures[6], -0.5))),
    );
  });

  it.each([
    [
      "pythonarcade+pytiled_parser/tests/test_data/map_tests/hexagonal/map.json",
      {
        orientation: "hexagonal",
        tilewidth: 14,
        tileheight: 12,
        hexsidelength: 6,
        staggeraxis: "y",
        staggerindex: "odd",
      },
    ],
    [
      "melonjs+examples/isometric_rpg/data/map/isometric_staggered.tmx",
      { orientation: "staggered", tilewidth: 64, tileheight: 32, staggeraxis: "y", staggerindex: "odd" },
    ],
  ])("puts the cells of %s where Tiled draws them", async (name, map) => {
    const file = dataPath("levels", name);
    const level = await readTiled(readFileSync(file), (path) => readFileSync(join(dirname(file), path)));
    expectTiledCells(level, map);
    if (map.orientation === "hexagonal") expectTiledCells(level.toHexGrid(), map);
  });
});
