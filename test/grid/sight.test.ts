import { describe, expect, test } from "vitest";
import { fieldOfView } from "../../bindings/grid/sight/field-of-view";
import { hasLineOfSight } from "../../bindings/grid/sight/line-of-sight";
import { isPathClear } from "../../bindings/grid/sight/path-clear";
import { smoothPath } from "../../bindings/grid/sight/smooth";
import { MixedScene } from "../support/grid-mixes";
import { distance, footprint, key, ModelGrid } from "../support/grid-oracle";

/** Holds the model alone, and answers for it through the sight functions. */
class SightScene extends MixedScene {
  apply(method, ...args) {
    this.model[method](...args);
  }

  mapFor(options) {
    const { model } = this;
    const seen = model.seenBy(options);
    const closed = (x, y, dx, dy) => +model.isClosed({ x, y }, { x: x + dx, y: y + dy });
    return {
      width: model.width,
      height: model.height,
      diagonal: model.diagonals,
      hasClosedSteps: model.closedSteps.size > 0,
      isWall: (x, y) => seen.getCost(x, y) === Infinity,
      costAt: (x, y) => seen.costs[y * model.width + x],
      closedSides(x, y) {
        if (!model.contains({ x, y })) throw new Error(`Read the steps of ${x}, ${y}, off the grid.`);
        return closed(x, y, 1, 0) | (closed(x, y, 0, 1) << 1) | (closed(x, y, -1, 0) << 2) | (closed(x, y, 0, -1) << 3);
      },
      hasLink: (fromX, fromY, toX, toY) => model.links.has(`${fromX},${fromY}>${toX},${toY}`),
    };
  }

  /** A walk of legal moves that drifts one way, so that much of it can be smoothed. */
  walk(options) {
    const path = [this.point()];
    const seen = this.model.seenBy(options, path[0]);
    for (let left = this.below(25); left > 0; left--) {
      const moves = seen.moves(path.at(-1)).filter((move) => !path.some((point) => key(point) === key(move)));
      if (moves.length === 0) break;
      const { cost, ...point } = this.pick(moves);
      path.push(point);
    }
    return path;
  }
}

const scenes = (count, options) => Array.from({ length: count }, (_, seed) => new SightScene(seed, options));

function largeScene(seed) {
  const scene = new SightScene(seed);
  scene.model = new ModelGrid(...(seed < 2 ? [300, 220] : [90, 70]), scene.options);
  for (let i = 0; i < 150; i++) scene.model.setWall(scene.point().x, scene.point().y);
  return scene;
}

describe("sight on random mixes of walls, terrain, closed steps and links", () => {
  test("hasLineOfSight agrees with the model", () => {
    let clear = 0;
    for (const [seed, scene] of scenes(400).entries()) {
      for (let i = 0; i < 20; i++) {
        const [from, to, options] = [scene.point(), scene.point(), scene.lineOptions()];
        const { unitSize = 1, clearance = 0 } = options;
        const sees = hasLineOfSight(scene.mapFor(options), from.x, from.y, to.x, to.y, unitSize, clearance);
        expect(sees, `seed ${seed}`).toBe(scene.model.hasLineOfSight(from, to, options));
        clear += sees;
      }
    }
    expect(clear).toBeGreaterThan(2000);
  });

  test("fieldOfView gives the model's cells, each once", () => {
    for (const [seed, scene] of scenes(400, { maxSide: 18 }).entries()) {
      const from = scene.point();
      const radius = scene.pick([0, 1, Math.SQRT2, Math.sqrt(13), 5, 8.5, 12, Infinity, Infinity]);
      const options = { ...scene.unit(), unitSize: undefined };
      const cells = fieldOfView(scene.mapFor(options), from.x, from.y, radius);
      expect(cells.map(key).sort(), `seed ${seed}`).toEqual(
        scene.model.fieldOfView(from, radius, options).map(key).sort(),
      );
    }
  });

  test("fieldOfView is right on maps wider than a word of its bitmap, and larger than its shared buffer", () => {
    for (const [seed, scene] of Array.from({ length: 8 }, (_, seed) => largeScene(seed)).entries()) {
      const [from, map] = [scene.point(), scene.mapFor({})];
      const radius = scene.pick([31, 32, 47.5, Infinity]);
      const near = scene.model.cells().filter((cell) => distance(cell, from) <= radius);
      const sees = ({ x, y }) => hasLineOfSight(map, from.x, from.y, x, y, 1, 0);
      const floors = new Set(near.filter((cell) => !map.isWall(cell.x, cell.y) && sees(cell)).map(key));
      const touchesFloor = ({ x, y }) => footprint({ x: x - 1, y: y - 1 }, 3).some((cell) => floors.has(key(cell)));
      const shown = (cell) => (map.isWall(cell.x, cell.y) ? touchesFloor(cell) || sees(cell) : floors.has(key(cell)));
      expect(fieldOfView(map, from.x, from.y, radius).map(key).join(" "), `seed ${seed}`).toBe(
        near.filter(shown).map(key).join(" "),
      );
    }
  });

  test("smooth keeps a path walkable, with its ends and links, and isPathClear follows edits", () => {
    let [dropped, spoiled] = [0, 0];
    for (const [seed, scene] of scenes(600).entries()) {
      const options = scene.lineOptions();
      const { unitSize = 1, clearance = 0 } = options;
      const path = scene.walk(options);
      const smoothed = smoothPath(scene.mapFor(options), path, unitSize, clearance);
      const linkEnds = (points) => points.filter((point, i) => point.viaLink || points[i + 1]?.viaLink);
      expect([smoothed[0], smoothed.at(-1), linkEnds(smoothed)]).toEqual([path[0], path.at(-1), linkEnds(path)]);
      expect(scene.model.isPathClear(smoothed, options), `seed ${seed}`).toBe(true);
      dropped += path.length - smoothed.length;
      for (let i = 0; i < 5; i++) {
        for (const each of [path, smoothed]) {
          const isClear = isPathClear(scene.mapFor(options), each, unitSize, clearance);
          expect(isClear, `seed ${seed}`).toBe(scene.model.isPathClear(each, options));
          spoiled += !isClear;
        }
        scene.edit();
      }
    }
    expect(dropped).toBeGreaterThan(1000);
    expect(spoiled).toBeGreaterThan(200);
  });
});
