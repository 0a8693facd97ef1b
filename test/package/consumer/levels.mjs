// Reads a level by import and by require, and reports whether each entry shares its classes with the main one.
import { createRequire } from "node:module";
import * as main from "gamestruct";
import * as levels from "gamestruct/levels";

const require = createRequire(import.meta.url);
const MAP = `<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
  <tileset firstgid="1" name="stone" tilewidth="8" tileheight="8" tilecount="1" columns="1"/>
  <layer name="walls" width="2" height="1"><data encoding="csv">0,1</data></layer>
</map>`;

async function read({ Grid, setDefaultBackend }, { readTiled }) {
  setDefaultBackend("ts");
  const grid = (await readTiled(MAP)).toGrid({ solid: "walls" });
  return [grid instanceof Grid, grid.backend, grid.isWall(0, 0), grid.isWall(1, 0)];
}

console.log(
  JSON.stringify([await read(main, levels), await read(require("gamestruct"), require("gamestruct/levels"))]),
);
