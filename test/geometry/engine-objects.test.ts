// The oracle is each engine's own idea of where an object is.
import { afterAll, describe, expect, it } from "vitest";
import { seededRandom } from "../../bench/support/random";
import { Polygon, penetration, Quadtree } from "../../bindings";
import { recipeWith } from "../docs/recipe-functions";
import { BACKENDS, on } from "../support/backends";
import { startEngines } from "../support/engines";
import { boundsInTree, expectRefused, expectTaken, near, suggestedShapeOf } from "../support/look-alikes";

const { Phaser, Pixi, scene, stop } = await startEngines();
afterAll(stop);
const { add, make, physics } = scene;
const { Geom } = Phaser;
const { phaserShape, arcadeShape, pixiShape } = recipeWith("pixiShape");

const TEXTURE = "__DEFAULT";
const CORNERS = [0, 0, 20, 0, 0, 30];
const R = (x, y, width, height) => ({ x, y, width, height });
const isAt = (object, bounds) =>
  ["x", "y", "width", "height"].every((key) => Math.abs(object[key] - bounds[key]) < 1e-6);
const texture = new Pixi.Texture({ source: new Pixi.TextureSource({ width: 32, height: 32 }) });

/** The arguments of `scene.add[kind]`, after x and y. */
const PHASER_KINDS = {
  sprite: [TEXTURE],
  image: [TEXTURE],
  text: ["hello"],
  tileSprite: [40, 20, TEXTURE],
  nineslice: [TEXTURE, null, 64, 48, 4, 4, 4, 4],
  renderTexture: [40, 20],
  zone: [40, 20],
  rectangle: [40, 20],
  circle: [9],
  ellipse: [40, 20],
  star: [5, 4, 9],
  triangle: CORNERS,
  polygon: [CORNERS],
  line: [0, 0, 20, 30],
  grid: [40, 20],
  isobox: [],
};

const PIXI_KINDS = {
  Sprite: () => new Pixi.Sprite(texture),
  AnimatedSprite: () => new Pixi.AnimatedSprite([texture], false),
  TilingSprite: () => new Pixi.TilingSprite({ texture, width: 40, height: 20 }),
  NineSliceSprite: () => new Pixi.NineSliceSprite({ texture, width: 64, height: 48 }),
  MeshPlane: () => new Pixi.MeshPlane({ texture }),
  Text: () => new Pixi.Text({ text: "hello" }),
  "Graphics from its corner": () => new Pixi.Graphics().rect(0, 0, 40, 20).fill(0),
  Container: () => new Pixi.Container({ children: [new Pixi.Sprite(texture), new Pixi.Sprite({ texture, x: 50 })] }),
};

describe.each(BACKENDS)("on %s", (backend) => {
  /** Tries an object in 60 poses. It must be refused exactly where its fields are not its bounds. */
  function expectJudgedRightly(pose, recipe) {
    const random = seededRandom(1);
    const outcomes = new Set();
    for (let round = 0; round < 60; round++) {
      const mostly = (usual, ...others) => (random() < 0.8 ? usual : others[Math.floor(random() * others.length)]);
      const { object, bounds } = pose(mostly, 100 * random(), 100 * random());
      const isRight = isAt(object, bounds);
      if (isRight) expect(boundsInTree(backend, object)).toEqual(near(bounds));
      else expect(() => boundsInTree(backend, object)).toThrow("are not its rectangle");
      expect(boundsInTree(backend, object, recipe)).toEqual(near(bounds));
      outcomes.add(isRight);
    }
    expect(outcomes.size).toBe(2);
  }

  describe("Phaser", () => {
    it("refuses a scaled sprite everywhere, with a shapeOf that mends it", () => {
      const sprite = add.sprite(100, 100, TEXTURE).setScale(2);
      expectRefused(backend, sprite, "a Phaser Sprite whose x, y, width and height, 100, 100, 32 and 32, are not");
      expect(boundsInTree(backend, sprite, suggestedShapeOf(sprite))).toEqual(near(R(68, 68, 64, 64)));
    });

    it.each(Object.entries(PHASER_KINDS))("takes a %s just where its fields are its bounds", (kind, rest) => {
      expectJudgedRightly((mostly, x, y) => {
        const object = add[kind](x, y, ...rest).setOrigin(mostly(0, 0.5, 1), mostly(0, 0.5, 1));
        object.setScale(mostly(1, 2, -1), mostly(1, 0.5)).setRotation(mostly(0, 0.3, Math.PI));
        if (mostly(false, true)) add.container(mostly(7, 0), 0, [object]);
        return { object, bounds: object.getBounds() };
      }, phaserShape);
    });

    it("refuses a held sprite once it is scaled", () => {
      const sprite = add.sprite(100, 100, TEXTURE).setOrigin(0);
      expectTaken(backend, sprite);
      const tree = on(backend, new Quadtree({ backend }));
      tree.insert(sprite);
      sprite.setScale(2);
      expect(() => tree.updateAll()).toThrow("getBounds()");
    });

    it("refuses a container, empty or not, with a size or none", () => {
      const filled = () => add.container(100, 80, [add.image(0, 0, TEXTURE)]);
      for (const container of [add.container(100, 80), filled(), filled().setSize(32, 32)]) {
        expectRefused(backend, container, "a Phaser Container");
      }
      expect(boundsInTree(backend, filled(), phaserShape)).toEqual(near(R(84, 64, 32, 32)));
    });

    it("refuses a tile, unless it lies at 0, 0", () => {
      const map = make.tilemap({ data: [[1, 1]], tileWidth: 32, tileHeight: 32 });
      const layer = map.createLayer(0, map.addTilesetImage(TEXTURE));
      const [first, second] = layer.layer.data[0];
      expectTaken(backend, first);
      expectRefused(backend, second, "a Phaser tile");
      layer.setPosition(10, 20);
      expectRefused(backend, first, "a Phaser tile");
      for (const shapeOf of [phaserShape, suggestedShapeOf(second)]) {
        expect(boundsInTree(backend, second, shapeOf)).toEqual(near(R(42, 20, 32, 32)));
      }
    });

    it.each(["sprite", "staticSprite"])("takes the square body of an arcade %s, and refuses a round one", (kind) => {
      const sprite = physics.add[kind](100, 80, TEXTURE);
      const { body } = sprite;
      expectRefused(backend, sprite, "a Phaser Sprite");
      expectTaken(backend, body);
      expect(boundsInTree(backend, body, arcadeShape)).toEqual(near(R(84, 64, 32, 32)));
      body.setCircle(16);
      expectRefused(backend, body, "a round arcade body");
      for (const shapeOf of [arcadeShape, suggestedShapeOf(body)]) {
        expect(shapeOf(body)).toEqual({ x: 100, y: 80, radius: 16 });
      }
    });

    it.each([
      ["Geom.Ellipse", new Geom.Ellipse(100, 80, 40, 20), R(80, 70, 40, 20)],
      ["Geom.Line", new Geom.Line(1, 2, 30, 40), R(1, 2, 29, 38)],
      ["Geom.Triangle", new Geom.Triangle(...CORNERS), R(0, 0, 20, 30)],
      ["Light", new Phaser.GameObjects.Light(100, 80, 30, 1, 1, 1, 1), R(70, 50, 60, 60)],
      ["PointLight", add.pointlight(100, 80, 0, 30), R(70, 50, 60, 60)],
      ["Curves.Ellipse", new Phaser.Curves.Ellipse(100, 80, 64, 64), R(36, 16, 128, 128)],
    ])("refuses a %s, with a shapeOf that mends it", (_, object, bounds) => {
      expect(() => on(backend, new Quadtree({ backend })).insert(object)).toThrow("Phaser");
      const found = boundsInTree(backend, object, suggestedShapeOf(object));
      for (const key in bounds) expect(Math.abs(found[key] - bounds[key]), key).toBeLessThan(2);
    });

    it("refuses a Geom.Polygon, with the call that mends it", () => {
      const polygon = new Geom.Polygon(CORNERS);
      expect(() => penetration(polygon, R(0, 0, 1, 1))).toThrow("Polygon.split(polygon.points)");
      expect(boundsInTree(backend, Polygon.split(polygon.points)[0])).toEqual(near(R(0, 0, 20, 30)));
    });

    it("refuses what has no bounds, unless the game gave it a size", () => {
      const graphics = add.graphics({ x: 100, y: 80 }).fillRect(0, 0, 5, 5);
      for (const object of [graphics, add.blitter(1, 2, TEXTURE), add.rope(1, 2, TEXTURE)]) {
        expectRefused(backend, object, "does not know its bounds");
      }
      expectRefused(backend, add.particles(1, 2, TEXTURE), "a Phaser ParticleEmitter");
      expectTaken(backend, Object.assign(graphics, { width: 5, height: 5 }));
    });
  });

  describe("Pixi", () => {
    it.each(Object.entries(PIXI_KINDS))("takes a %s just where its fields are its bounds", (_, create) => {
      expectJudgedRightly((mostly, x, y) => {
        const object = Object.assign(create(), { x, y, rotation: mostly(0, 0.3, Math.PI) });
        object.anchor?.set(mostly(0, 0.5, 1));
        object.pivot.set(mostly(0, 16), 0);
        object.origin.set(0, mostly(0, 8));
        object.skew.set(mostly(0, 0.2), 0);
        object.scale.set(mostly(1, 2, -1), mostly(1, 0.5, -2));
        const bounds = object.getBounds();
        // A parent that scrolls, as a camera does, changes nothing.
        new Pixi.Container({ x: -500, scale: 3 }).addChild(object);
        return { object, bounds };
      }, pixiShape);
    });

    it("refuses a sprite with a pivot everywhere, and the recipe and the message both mend it", () => {
      const sprite = new Pixi.Sprite({ texture, x: 100, y: 100, pivot: 16 });
      expectRefused(backend, sprite, "pixiShape");
      for (const shapeOf of [pixiShape, suggestedShapeOf(sprite)]) {
        expect(boundsInTree(backend, sprite, shapeOf)).toEqual(near(R(84, 84, 32, 32)));
      }
    });

    it("refuses Graphics drawn round its position, and an empty container", () => {
      const ball = new Pixi.Graphics({ x: 100, y: 80 }).circle(0, 0, 10).fill(0);
      for (const object of [ball, new Pixi.Container({ x: 100, y: 80 })])
        expectRefused(backend, object, "a Pixi object");
      expect(pixiShape(ball)).toEqual(R(90, 70, 20, 20));
    });

    it.each([
      ["ellipse", new Pixi.Ellipse(100, 80, 20, 10), R(80, 70, 40, 20)],
      ["triangle", new Pixi.Triangle(...CORNERS), R(0, 0, 20, 30)],
      ["polygon", new Pixi.Polygon(CORNERS), R(0, 0, 20, 30)],
    ])("refuses its %s, with a shapeOf that boxes it", (type, figure, bounds) => {
      expect(() => on(backend, new Quadtree({ backend })).insert(figure)).toThrow(`a Pixi ${type}`);
      expect(boundsInTree(backend, figure, suggestedShapeOf(figure))).toEqual(near(bounds));
    });
  });

  it("refuses an object made as the ellipse of Pixi 7 is", () => {
    const ellipse = Object.assign(
      Object.create({ getBounds: () => R(80, 70, 40, 20), contains() {} }),
      R(100, 80, 20, 10),
      {
        type: 3,
      },
    );
    expectRefused(backend, ellipse, "a Pixi ellipse");
  });

  it.each([
    ["Phaser's rectangle", new Geom.Rectangle(1, 2, 3, 4), R(1, 2, 3, 4)],
    ["Phaser's circle", new Geom.Circle(1, 2, 3), R(-2, -1, 6, 6)],
    ["Phaser's vector", new Phaser.Math.Vector2(1, 2), R(1, 2, 0, 0)],
    ["Phaser's pointer", scene.input.activePointer, R(0, 0, 0, 0)],
    ["Phaser's camera", scene.cameras.main, R(0, 0, 1024, 768)],
    ["Pixi's rectangle", new Pixi.Rectangle(1, 2, 3, 4), R(1, 2, 3, 4)],
    ["Pixi's rounded rectangle", new Pixi.RoundedRectangle(1, 2, 3, 4, 1), R(1, 2, 3, 4)],
    ["Pixi's circle", new Pixi.Circle(1, 2, 3), R(-2, -1, 6, 6)],
    ["Pixi's bounds", new Pixi.Bounds(1, 2, 4, 6), R(1, 2, 3, 4)],
    ["Pixi's point", new Pixi.Point(1, 2), R(1, 2, 0, 0)],
    ["the position of a Pixi sprite", new Pixi.Sprite({ x: 1, y: 2 }).position, R(1, 2, 0, 0)],
    ["a Pixi sprite that has shrunk to nothing", new Pixi.Sprite({ texture, x: 1, y: 2, scale: 0 }), R(1, 2, 0, 0)],
  ])("takes %s as it is", (_, shape, bounds) => {
    expectTaken(backend, shape);
    expect(boundsInTree(backend, shape)).toEqual(near(bounds));
  });
});
