// Each check makes a real object of an engine, and gives what a recipe makes of it beside where it really is.
import { Quadtree } from "/dist/index.js";
import * as Phaser from "/node_modules/phaser/dist/phaser.esm.min.js";
import * as Pixi from "/node_modules/pixi.js/dist/pixi.min.mjs";

const scene = new Promise((resolve) => {
  function create() {
    resolve(this);
  }
  new Phaser.Game({ type: Phaser.CANVAS, banner: false, physics: { default: "arcade" }, scene: { create } });
});

/** At how many points of a lattice a tree that holds `object` disagrees with `covers`. */
function mistakes(object, shapeOf, covers) {
  const tree = new Quadtree({ shapeOf });
  tree.insert(object);
  let count = 0;
  for (let y = 0.25; y < 200; y += 3) {
    for (let x = 0.25; x < 200; x += 3) if (tree.query({ x, y }).length > 0 !== covers(x, y)) count++;
  }
  return count;
}

function refusal(object) {
  try {
    new Quadtree().insert(object);
    return "";
  } catch (error) {
    return error.message;
  }
}

const within = (left, top, right, bottom) => (x, y) => x > left && x < right && y > top && y < bottom;

window.checkRecipes = async ({ phaserShape, arcadeShape, pixiShape, gridOf }) => {
  const { add, make, physics } = await scene;
  const TEXTURE = "__DEFAULT"; // 32 × 32
  const sprite = add.sprite(100, 80, TEXTURE).setScale(2, 3);
  const { body } = physics.add.sprite(100, 80, TEXTURE).setScale(2).setCircle(16);
  body.updateFromGameObject();
  const map = make.tilemap({
    data: [
      [0, 0, 1],
      [1, 1, 0],
    ],
    tileWidth: 32,
    tileHeight: 32,
  });
  const layer = map.createLayer(0, map.addTilesetImage(TEXTURE), 10, 20).setCollision(1);
  layer.removeTileAt(0, 1);
  const mirrored = new Pixi.Sprite({ texture: Pixi.Texture.WHITE, x: 100, y: 80, anchor: { x: 0.25, y: 0.5 } });
  mirrored.scale.set(-40, 60);
  mirrored.pivot.set(0.5, 0.25);

  const cases = {
    "Phaser sprite": [sprite, phaserShape, within(68, 32, 132, 128)],
    "round arcade body": [
      body,
      arcadeShape,
      (x, y) => physics.world.intersects(body, { left: x, right: x, top: y, bottom: y }),
    ],
    "Phaser tile": [
      layer.getTileAt(1, 1),
      phaserShape,
      (x, y) => layer.getTileAtWorldXY(x, y) === layer.getTileAt(1, 1),
    ],
    "Pixi sprite": [mirrored, pixiShape, (x, y) => mirrored.getBounds().containsPoint(x, y)],
  };
  const shapes = Object.entries(cases).map(([name, [object, shapeOf, covers]]) => ({
    name,
    asItIs: refusal(object),
    byRecipe: mistakes(object, shapeOf, covers),
  }));
  return { shapes, removedTile: layer.layer.data[1][0], grid: gridOf(layer.layer.data).toString() };
};
