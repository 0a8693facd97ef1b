// Shapes scattered in the range of a light, which may cross each other, and the light moving among them.
import type { Point } from "gamestruct";
import { seededRandom } from "../support/random";

export type LightKind = "boxes" | "turned polygons" | "circles";

export interface Lights {
  kind: LightKind;
  radius: number;
  /** A circle is its centre and `size`. The corners of the others turn as x does toward y. */
  shapes: { center: Point; size: number; corners: Point[] }[];
  /** Each with how far the rays of `sampleRay` get. */
  eyes: (Point & { reaches: number[] })[];
}

const RADIUS = 500;
const EYES = 16;
const SAMPLES = 64;
/** How far the eyes stray from the middle. */
const STRAY = 40;

function sampleRay(index: number): Point {
  const angle = (2 * Math.PI * (index + 0.37)) / SAMPLES;
  return { x: Math.cos(angle), y: Math.sin(angle) };
}

function reachToRing(ring: Point[], eye: Point, ray: Point): number {
  return ring.reduce((least, from, at) => {
    const to = ring[(at + 1) % ring.length];
    const [x, y, alongX, alongY] = [from.x - eye.x, from.y - eye.y, to.x - from.x, to.y - from.y];
    const across = ray.x * alongY - ray.y * alongX;
    const [reach, share] = [(x * alongY - y * alongX) / across, (x * ray.y - y * ray.x) / across];
    return share >= 0 && share <= 1 && reach >= 0 ? Math.min(least, reach) : least;
  }, Infinity);
}

export function lightsAmong(count: number, kind: LightKind): Lights {
  const random = seededRandom(41);
  const around = ({ x, y }: Point, distance: number, angle: number): Point => ({
    x: x + distance * Math.cos(angle),
    y: y + distance * Math.sin(angle),
  });
  const inDisc = (radius: number): Point =>
    around({ x: 1000, y: 1000 }, radius * Math.sqrt(random()), 2 * Math.PI * random());
  const shapes = Array.from({ length: count }, () => {
    const [center, size, turn] = [inDisc(RADIUS - STRAY - 20), 6 + 14 * random(), 0.4 + 0.8 * random()];
    const sides = kind === "circles" ? 256 : 3 + Math.floor(4 * random());
    const evenly = Array.from({ length: sides }, (_, at) => 9 * turn + (2 * Math.PI * at) / sides);
    const angles = kind === "boxes" ? [Math.PI + turn, -turn, turn, Math.PI - turn] : evenly;
    return { center, size, corners: angles.map((angle) => around(center, size, angle)) };
  });
  const eyes: Lights["eyes"] = [];
  while (eyes.length < EYES) {
    const eye = inDisc(STRAY);
    if (shapes.some(({ center, size }) => Math.hypot(center.x - eye.x, center.y - eye.y) < size)) continue;
    const reachOf = (ray: Point) => Math.min(RADIUS, ...shapes.map(({ corners }) => reachToRing(corners, eye, ray)));
    eyes.push({ ...eye, reaches: Array.from({ length: SAMPLES }, (_, index) => reachOf(sampleRay(index))) });
  }
  return { kind, radius: RADIUS, shapes, eyes };
}

/** Whether each sample ray gets as far within the outline as it should, give or take what arcs may be off. */
export function isLitRight({ eyes, radius }: Lights, outline: Point[], index: number): boolean {
  const eye = eyes[index];
  return eye.reaches.every((reach, at) => Math.abs(reachToRing(outline, eye, sampleRay(at)) - reach) <= 0.005 * radius);
}
