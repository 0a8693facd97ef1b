import { type Point, Polygon, type Shape } from "gamestruct";
import type { Level, LevelObject, Tile } from "gamestruct/levels";
import { disc, drawEnd, fillShape, polyline } from "../drawing/marks";
import { faded, palette, toPixel } from "../drawing/palette";
import type { Pen, Stage } from "../drawing/stage";
import { drawPixels } from "../drawing/terrain";
import { GridGround, type Ground, MeshGround } from "./ground";
import type { Solids } from "./solids";
import type { Trip } from "./trip";

/** The level's pictures are not loaded, so these tell its tiles apart. Their number is prime, to suit any tileset's rows. */
const TILE_TINTS =
  "#1b2a47 #3a2a1e #1a3f44 #33224d #22402a #45222f #14203a #3d3c22 #262a56 #1b2e22 #42264a #2f3338 #2b1a24"
    .split(" ")
    .map(toPixel);
const [OUTSIDE, BARE, WALL] = [palette.panel, palette.floor, palette.wall].map(toPixel);
/** With more walls than this, a mesh is too fine to see, and slow to build whole. */
const MOST_WALLS_OF_SHOWN_MESH = 2000;

export interface Shown {
  level: Level;
  solids: Solids;
  ground: Ground;
}

function tintOf(tile: Tile | undefined): number {
  return tile ? TILE_TINTS[(tile.id + tile.layer.length) % TILE_TINTS.length] : BARE;
}

export function drawLevel(stage: Stage, { level, solids, ground }: Shown, trip: Trip | undefined): void {
  const pen = stage.begin();
  const { pixel } = stage;
  const size = Math.max(0.3 * Math.min(level.tileWidth, level.tileHeight), 5 * pixel);
  stage.drawBackdrop((backdrop) => {
    drawCells(backdrop, level, ground, pixel);
    backdrop.translate(-level.bounds.x, -level.bounds.y);
    if (ground instanceof MeshGround) drawMesh(backdrop, ground, pixel);
    else drawThinWalls(backdrop, level.objects.filter(solids.isSolid), pixel);
    for (const object of level.objects) disc(backdrop, middleOf(object), size / 2, palette.blue);
  });
  if (!trip) return;

  pen.translate(-level.bounds.x, -level.bounds.y);
  const { route, follower } = trip;
  polyline(pen, route.path, 3 * pixel, palette.teal);
  drawEnd(pen, route.path.at(-1) ?? route.goal, route.goal, size);
  const body = ground instanceof MeshGround ? Math.max(ground.radius, 4 * pixel) : size * 1.15;
  disc(pen, follower, size * 2, faded(palette.amber, 0.18));
  disc(pen, follower, body, palette.amber);
}

/** Each pixel of the screen takes the colour of the cell under it, which serves every orientation and size of map. */
function drawCells(pen: Pen, level: Level, ground: Ground, pixel: number): void {
  const { bounds } = level;
  const screen = { width: Math.ceil(bounds.width / pixel), height: Math.ceil(bounds.height / pixel) };
  let last = { x: Number.NaN, y: 0, colour: 0 };

  function colourOf(x: number, y: number): number {
    if (x < 0 || y < 0 || x >= level.width || y >= level.height) return OUTSIDE;
    return ground instanceof GridGround && ground.grid.isWall(x, y) ? WALL : tintOf(level.tilesAt(x, y).at(-1));
  }

  pen.save();
  pen.scale(pixel, pixel);
  drawPixels(pen, screen, (column, row) => {
    const { x, y } = level.cellAt({ x: bounds.x + (column + 0.5) * pixel, y: bounds.y + (row + 0.5) * pixel });
    if (x !== last.x || y !== last.y) last = { x, y, colour: colourOf(x, y) };
    return last.colour;
  });
  pen.restore();
}

/** A solid line between cells bars the way without filling any. */
function drawThinWalls(pen: Pen, objects: LevelObject[], pixel: number): void {
  for (const shape of objects.flatMap(({ shapes }) => shapes)) {
    if (shape instanceof Polygon && shape.points.length === 2) fillShape(pen, shape, 2 * pixel, palette.wall);
  }
}

function drawMesh(pen: Pen, { mesh, walls, radius }: MeshGround, pixel: number): void {
  for (const wall of walls) fillShape(pen, wall, 1.5 * pixel, palette.wall);
  if (walls.length > MOST_WALLS_OF_SHOWN_MESH) return;
  for (const corners of mesh.polygons({ radius })) {
    polyline(pen, [...corners, corners[0]], pixel, faded(palette.green, 0.22));
  }
}

/** An object's own x and y are a corner or a pivot, which often lies on the edge of the next cell. */
function middleOf(object: LevelObject): Point {
  const points = object.shapes.flatMap(extremesOf);
  if (points.length === 0) return object;
  const middle = (values: number[]): number =>
    (values.reduce((a, b) => Math.min(a, b)) + values.reduce((a, b) => Math.max(a, b))) / 2;
  return { x: middle(points.map(({ x }) => x)), y: middle(points.map(({ y }) => y)) };
}

function extremesOf(shape: Shape): Point[] {
  if (shape instanceof Polygon) return shape.corners();
  return "width" in shape ? [shape, { x: shape.x + shape.width, y: shape.y + shape.height }] : [shape];
}
