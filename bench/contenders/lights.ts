import type { Point, Shape } from "gamestruct";
import { onBothBackends, peer, type Trial, trial } from "../harness/types";
import { isLitRight, type Lights } from "../scenes/lights";

/** In radians: how far to each side of a corner the second and third rays go. */
const ASIDE = 1e-7;
const RIM_RAYS = 32;

function lightTrial(input: Lights, outlineFrom: (eye: Point) => Point[]): Trial {
  return trial({
    cases: input.eyes.length,
    run: (index) => outlineFrom(input.eyes[index]),
    check: (outline, index) => isLitRight(input, outline, index),
  });
}

export const ourLights = onBothBackends<Lights>(async (input, backend) => {
  const { Polygon, Quadtree } = await import("gamestruct");
  const tree = new Quadtree<Shape>({ backend });
  for (const { center, size, corners } of input.shapes) {
    const [least, , most] = corners;
    if (input.kind === "boxes") tree.insert({ ...least, width: most.x - least.x, height: most.y - least.y });
    else tree.insert(input.kind === "circles" ? { ...center, radius: size } : new Polygon(corners));
  }
  return lightTrial(input, (eye) => tree.visibility(eye, input.radius));
});

/** The usual method, done with care: typed arrays, only the edges that face the eye, and each of their corners once. */
export const cornerRays = peer<Lights>("hand-written rays", async (input) => {
  const { shapes, radius } = input;
  const cornerCount = shapes.reduce((sum, { corners }) => sum + corners.length, 0);
  const edges = new Float64Array(5 * cornerCount);
  const angles = new Float64Array(3 * cornerCount + RIM_RAYS);

  return lightTrial(input, (eye) => {
    let [edgesEnd, rays] = [0, 0];
    const areaOf = (from: Point, to: Point) => (from.x - eye.x) * (to.y - from.y) - (from.y - eye.y) * (to.x - from.x);
    for (const { corners } of shapes) {
      for (let at = 0; at < corners.length; at++) {
        const [before, from, to] = [
          corners[(at || corners.length) - 1],
          corners[at],
          corners[(at + 1) % corners.length],
        ];
        const area = areaOf(from, to);
        if (area >= 0 && areaOf(before, from) >= 0) continue;
        const angle = Math.atan2(from.y - eye.y, from.x - eye.x);
        for (let side = -1; side <= 1; side++) angles[rays++] = angle + side * ASIDE;
        if (area >= 0) continue;
        edges[edgesEnd++] = from.x - eye.x;
        edges[edgesEnd++] = from.y - eye.y;
        edges[edgesEnd++] = to.x - eye.x;
        edges[edgesEnd++] = to.y - eye.y;
        edges[edgesEnd++] = area;
      }
    }
    for (let at = 0; at < RIM_RAYS; at++) angles[rays++] = Math.PI * ((2 * at) / RIM_RAYS - 1);

    const outline: Point[] = [];
    for (const angle of angles.subarray(0, rays).sort()) {
      const x = Math.cos(angle);
      const y = Math.sin(angle);
      let reach = radius;
      for (let at = 0; at < edgesEnd; at += 5) {
        const fromSide = x * edges[at + 1] - y * edges[at];
        const toSide = x * edges[at + 3] - y * edges[at + 2];
        if (fromSide * toSide <= 0 && fromSide > toSide) reach = Math.min(reach, edges[at + 4] / (toSide - fromSide));
      }
      outline.push({ x: eye.x + reach * x, y: eye.y + reach * y });
    }
    return outline;
  });
});
