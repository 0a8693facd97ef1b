// Quick work on an outline and its pose, with no hull made. It is what thousands of turning polygons do each frame.
import { lengthOf } from "../distance";
import { setTurn } from "../sine";
import {
  APART,
  CENTRE_X,
  CENTRE_Y,
  COS,
  DIRECTION_LENGTH,
  DIRECTION_X,
  DIRECTION_Y,
  INNER_RADIUS,
  OUTER_RADIUS,
  type Outline,
  OVERLAPPING,
  ROTATION,
  SIN,
  UNSURE,
  VERTEX_SIZE,
} from "../solid";
import { MIN_ROUNDED, SURE_MARGIN } from "../tolerances";
import { MAX_POINTS } from "./hull";

const turn = { cos: NaN, sin: NaN };
/** The edges that `testEdges` has to look at. */
const facing = /* @__PURE__ */ new Int32Array(MAX_POINTS);

export function circlesOf(
  vertices: readonly number[],
  radius: number,
): Pick<Outline, "centreX" | "centreY" | "innerRadius" | "outerRadius"> {
  const count = vertices.length / VERTEX_SIZE;
  let [centreX, centreY, inner, outer] = [0, 0, Infinity, 0];
  for (let at = 0; at < vertices.length; at += VERTEX_SIZE) {
    centreX += vertices[at] / count;
    centreY += vertices[at + 1] / count;
  }
  for (let at = 0; at < vertices.length; at += VERTEX_SIZE) {
    const x = vertices[at] - centreX;
    const y = vertices[at + 1] - centreY;
    inner = Math.min(
      inner,
      (vertices[at + DIRECTION_Y] * x - vertices[at + DIRECTION_X] * y) / vertices[at + DIRECTION_LENGTH],
    );
    outer = Math.max(outer, lengthOf(x, y));
  }
  return { centreX, centreY, innerRadius: inner + radius, outerRadius: outer + radius };
}

export function enclose(outline: Outline, poses: Float64Array, at: number, bounds: Float64Array, box: number): void {
  setTurn(turn, poses[at + ROTATION]);
  const { cos, sin } = turn;
  poses[at + COS] = cos;
  poses[at + SIN] = sin;
  const { vertices } = outline;
  let minX = cos * vertices[0] - sin * vertices[1];
  let minY = sin * vertices[0] + cos * vertices[1];
  let maxX = minX;
  let maxY = minY;
  // `Math.min` and `Math.max` branch, in a way that cannot be predicted. These sums round, which the margin covers.
  for (let vertex = VERTEX_SIZE; vertex < vertices.length; vertex += VERTEX_SIZE) {
    const x = cos * vertices[vertex] - sin * vertices[vertex + 1];
    const y = sin * vertices[vertex] + cos * vertices[vertex + 1];
    minX = (minX + x - Math.abs(minX - x)) * 0.5;
    minY = (minY + y - Math.abs(minY - y)) * 0.5;
    maxX = (maxX + x + Math.abs(maxX - x)) * 0.5;
    maxY = (maxY + y + Math.abs(maxY - y)) * 0.5;
  }
  const x = poses[at];
  const y = poses[at + 1];
  const margin = SURE_MARGIN * (outline.reach + Math.abs(x) + Math.abs(y)) + MIN_ROUNDED;
  poses[at + CENTRE_X] = x + (cos * outline.centreX - sin * outline.centreY);
  poses[at + CENTRE_Y] = y + (sin * outline.centreX + cos * outline.centreY);
  poses[at + INNER_RADIUS] = outline.innerRadius - margin;
  poses[at + OUTER_RADIUS] = outline.outerRadius + margin;
  const spare = outline.radius + margin;
  bounds[box] = x + minX - spare;
  bounds[box + 1] = y + minY - spare;
  bounds[box + 2] = x + maxX + spare;
  bounds[box + 3] = y + maxY + spare;
}

export function compare(a: Outline, atA: number, b: Outline, atB: number, poses: Float64Array): number {
  const distance = lengthOf(
    poses[atB + CENTRE_X] - poses[atA + CENTRE_X],
    poses[atB + CENTRE_Y] - poses[atA + CENTRE_Y],
  );
  if (distance < poses[atA + INNER_RADIUS] + poses[atB + INNER_RADIUS]) return OVERLAPPING;
  if (distance > poses[atA + OUTER_RADIUS] + poses[atB + OUTER_RADIUS]) return APART;
  return compareEdges(a, atA, b, atB, poses);
}

/** The separating axis test. It reads no more of the poses than x, y, the cosine and the sine. */
export function compareEdges(a: Outline, atA: number, b: Outline, atB: number, poses: Float64Array): number {
  const first = testEdges(a, atA, b, atB, poses);
  if (first === APART) return APART;
  const second = testEdges(b, atB, a, atA, poses);
  return second === OVERLAPPING ? first : second;
}

/** APART if an edge of `a` has all of `b` well beyond it, and OVERLAPPING if every edge has some of `b` well behind it. */
function testEdges(a: Outline, atA: number, b: Outline, atB: number, poses: Float64Array): number {
  const distances = Math.abs(poses[atA]) + Math.abs(poses[atA + 1]) + Math.abs(poses[atB]) + Math.abs(poses[atB + 1]);
  const margin = SURE_MARGIN * (a.reach + b.reach + distances) + MIN_ROUNDED;
  const clearance = a.radius + b.radius + margin;

  // The pose of `b` and its centre, as seen from `a`.
  const cosA = poses[atA + COS];
  const sinA = poses[atA + SIN];
  const cos = cosA * poses[atB + COS] + sinA * poses[atB + SIN];
  const sin = cosA * poses[atB + SIN] - sinA * poses[atB + COS];
  const x = cosA * (poses[atB] - poses[atA]) + sinA * (poses[atB + 1] - poses[atA + 1]);
  const y = cosA * (poses[atB + 1] - poses[atA + 1]) - sinA * (poses[atB] - poses[atA]);
  const centreX = x + cos * b.centreX - sin * b.centreY;
  const centreY = y + sin * b.centreX + cos * b.centreY;

  const edges = a.vertices;
  const corners = b.vertices;
  let verdict = OVERLAPPING;
  // Most edges have the centre behind them, and so need no look at the corners. Which ones cannot be predicted.
  let facingCount = 0;
  for (let edge = 0; edge < edges.length; edge += VERTEX_SIZE) {
    const ahead =
      edges[edge + DIRECTION_Y] * (centreX - edges[edge]) - edges[edge + DIRECTION_X] * (centreY - edges[edge + 1]);
    facing[facingCount] = edge;
    facingCount += +!(ahead < -margin * edges[edge + DIRECTION_LENGTH]);
  }
  for (let i = 0; i < facingCount; i++) {
    const edge = facing[i];
    const directionX = edges[edge + DIRECTION_X];
    const directionY = edges[edge + DIRECTION_Y];
    const length = edges[edge + DIRECTION_LENGTH];
    const line = directionY * edges[edge] - directionX * edges[edge + 1];

    // The edge's normal as seen from `b`, and how far along that its line is.
    const normalX = directionY * cos - directionX * sin;
    const normalY = -directionY * sin - directionX * cos;
    const offset = line - (directionY * x - directionX * y);
    let least = normalX * corners[0] + normalY * corners[1];
    for (let corner = VERTEX_SIZE; corner < corners.length; corner += VERTEX_SIZE) {
      const along = normalX * corners[corner] + normalY * corners[corner + 1];
      least = (least + along - Math.abs(least - along)) * 0.5;
    }
    if (least > offset + clearance * length) return APART;
    if (!(least < offset - margin * length)) verdict = UNSURE;
  }
  return verdict;
}
