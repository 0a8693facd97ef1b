import { type Point, Polygon, type Shape } from "gamestruct";

export const MUSEUM = { x: 0, y: 0, width: 80, height: 50 };
export const ENTRANCE = { x: 5, y: 45 };
export const GEM = { x: 73, y: 7, radius: 1 };
const DOOR_LENGTH = 8;
/** The door's rotations. */
export const [SHUT, OPEN] = [Math.PI / 2, Math.PI];

/** Each walks its beat, round and round. Only the thief and the smallest fit the crack in the vault's wall. */
export const GUARDS = [
  { radius: 0.9, speed: 7, beat: [at(46, 6), at(72, 14), at(70, 30)] },
  { radius: 1.5, speed: 5.5, beat: [at(7, 7), at(36, 5), at(30, 25), at(6, 22)] },
  { radius: 2.3, speed: 4, beat: [at(72, 43), at(48, 27), at(36, 43)] },
];

export function makeWalls(): Shape[] {
  return [
    wall(at(0, 0), at(80, 0)),
    wall(at(80, 0), at(80, 50)),
    wall(at(80, 50), at(0, 50)),
    wall(at(0, 50), at(0, 0)),
    // The vault, with a doorway and a crack.
    wall(at(56, 0), at(56, 6)),
    wall(at(56, 14), at(59, 21)),
    wall(at(59, 21), at(68, 22.5)),
    wall(at(71.6, 22.5), at(80, 20)),
    // The lobby.
    wall(at(0, 33), at(13, 31)),
    wall(at(21, 38), at(24, 50)),
    Polygon.box(13, 4, { x: 19, y: 14, rotation: -0.5 }),
    Polygon.box(9, 3, { x: 55, y: 41, rotation: 0.6 }),
    Polygon.box(4, 4, { x: 66, y: 8, rotation: 0.8, radius: 0.6 }),
    new Polygon([at(-4, 3), at(0, -4), at(5, 2)], { x: 42, y: 15 }),
    { x: 39, y: 32, radius: 4 },
    { x: 24, y: 29, radius: 1.6 },
    { x: 31, y: 12, radius: 1.6 },
    { x: 62, y: 31, radius: 1.6 },
    { x: 12, y: 40, radius: 1.2 },
  ];
}

/** It turns about its hinge. */
export function makeDoor(): Polygon {
  return new Polygon([at(0, 0), at(DOOR_LENGTH, 0)], { x: 56, y: 6, radius: 0.5, rotation: OPEN - 0.6 });
}

export function makeCrate(): Polygon {
  return Polygon.box(5, 5, { x: 29, y: 37, rotation: 0.3 });
}

function wall(from: Point, to: Point): Polygon {
  return new Polygon([from, to], { radius: 0.7 });
}

function at(x: number, y: number): Point {
  return { x, y };
}
