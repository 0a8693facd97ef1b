import { type Grid, PathFollower, type Point, Quadtree, type Shape } from "gamestruct";
import type { Level } from "gamestruct/levels";
import { type GameObjects, type Input, Scene } from "phaser";

type Sprite = GameObjects.Sprite;

const FRAMES: Record<string, number> = { gardener: 5, apple: 6, bee: 7 };
const SPRITE_SCALE = 0.75;
const GARDENER = 1;
const OTHERS = 2;
/** Cells a second, on ground that costs 1. */
const WALKING_SPEED = 5;
/** Pixels a second. */
const BEE_SPEED = 110;
/** Any smaller, and a cell is hard to hit with a finger. */
const LEAST_ZOOM = 0.75;

/** A sprite's own x and y are its centre, and its width and height ignore its scale. Its bounds are where it is drawn. */
const shapeOf = (sprite: Sprite): Shape => sprite.getBounds();

/** What the game tells the page round it. */
export interface Display {
  showScore(applesLeft: number, stings: number): void;
  showError(message: string): void;
}

export class Orchard extends Scene {
  readonly #level: Level;
  readonly #mapUrl: string;
  readonly #display: Display;
  readonly #grid: Grid;
  readonly #walls = new Quadtree<Shape>();
  readonly #sprites = new Quadtree<Sprite>({ shapeOf });
  #gardener!: Sprite;
  #home!: Point;
  /** It counts in cells. */
  #follower!: PathFollower;
  #stings = 0;

  constructor(level: Level, mapUrl: string, display: Display) {
    super("orchard");
    this.#level = level;
    this.#mapUrl = mapUrl;
    this.#display = display;
    this.#grid = level.toGrid({ solid: "walls", cost: ([ground]) => Number(ground.properties.cost) });
    for (const wall of level.toShapes("walls")) this.#walls.insert(wall, { static: true });
  }

  preload(): void {
    this.load.tilemapTiledJSON("map", this.#mapUrl);
    this.load.spritesheet("tiles", "tiles.svg", { frameWidth: this.#level.tileWidth });
  }

  /** It runs again for each new game. */
  create(): void {
    if (!this.cache.tilemap.has("map") || !this.textures.exists("tiles")) {
      this.#display.showError(`${this.textures.exists("tiles") ? this.#mapUrl : "tiles.svg"} is missing or damaged.`);
      this.scene.stop();
      return;
    }
    this.#sprites.clear();
    this.#stings = 0;
    const map = this.make.tilemap({ key: "map" });
    map.addTilesetImage("tiles");
    for (const { name } of map.layers) map.createLayer(name, "tiles");

    for (const { type, x, y } of this.#level.objects) {
      const sprite = this.add.sprite(x, y, "tiles", FRAMES[type]).setScale(SPRITE_SCALE).setName(type);
      if (type === "gardener") this.#gardener = sprite.setDepth(1);
      // Apples and bees meet only the gardener, so their pairs with each other are never made.
      const layers = type === "gardener" ? { layer: GARDENER } : { layer: OTHERS, mask: GARDENER };
      this.#sprites.insert(sprite, { ...layers, static: type === "apple" });
    }
    this.#home = this.#level.cellAt(this.#gardener);
    this.#follower = new PathFollower([this.#home]);
    this.input.on("pointerdown", ({ worldX: x, worldY: y }: Input.Pointer) => this.#walkTo({ x, y }));
    this.#showScore();
  }

  override update(_time: number, milliseconds: number): void {
    const seconds = milliseconds / 1000;
    this.#walk(seconds);
    for (const bee of this.#all("bee")) this.#fly(bee, seconds);
    this.#sprites.updateAll();
    // The lower layer comes first in a pair, and a contact is reported only in the frame that it begins.
    for (const [, other] of this.#sprites.contacts().entered) this.#meet(other);
    this.#aimCamera();
  }

  /** A large screen shows the whole map. A small one is filled by the part of it round the gardener. */
  #aimCamera(): void {
    const { width, height } = this.#level.bounds;
    const camera = this.cameras.main;
    const zooms = [camera.width / width, camera.height / height];
    if (Math.min(...zooms) >= LEAST_ZOOM) {
      camera
        .setZoom(Math.min(...zooms))
        .removeBounds()
        .centerOn(width / 2, height / 2);
    } else {
      camera
        .setZoom(Math.max(...zooms))
        .setBounds(0, 0, width, height)
        .centerOn(this.#gardener.x, this.#gardener.y);
    }
  }

  #walkTo(pixel: Point): void {
    const grid = this.#grid;
    const goal = this.#level.cellAt(pixel);
    if (goal.x < 0 || goal.y < 0 || goal.x >= grid.width || goal.y >= grid.height) return;
    // With `partial`, a click on a hedge leads as near to it as one can get.
    const { path } = grid.findPath(this.#cell, goal, { partial: true });
    this.#follower.follow(path);
  }

  #walk(seconds: number): void {
    const { x, y } = this.#cell;
    this.#follower.advance((WALKING_SPEED * seconds) / this.#grid.getCost(x, y));
    this.#gardener.copyPosition(this.#level.cellCenter(this.#follower));
  }

  /** A sweep cannot skip a hedge, however long the frame. */
  #fly(bee: Sprite, seconds: number): void {
    const dx = (bee.flipX ? -BEE_SPEED : BEE_SPEED) * seconds;
    const hit = this.#walls.sweep(shapeOf(bee), dx, 0);
    bee.x += dx * (hit?.t ?? 1);
    if (hit) bee.toggleFlipX();
  }

  #meet(other: Sprite): void {
    if (other.name === "apple") {
      this.#sprites.remove(other);
      other.destroy();
    } else {
      this.#stings++;
      this.#follower = new PathFollower([this.#home]);
    }
    this.#showScore();
  }

  #showScore(): void {
    const left = this.#all("apple").length;
    this.#display.showScore(left, this.#stings);
    if (left === 0) this.scene.pause();
  }

  #all(name: string): Sprite[] {
    return [...this.#sprites].filter((sprite) => sprite.name === name);
  }

  get #cell(): Point {
    return { x: Math.round(this.#follower.x), y: Math.round(this.#follower.y) };
  }
}
