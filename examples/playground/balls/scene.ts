import { collide, type Point, type Rect } from "gamestruct";
import { palette } from "../drawing/palette";
import { Stage } from "../drawing/stage";
import { followPointer } from "../input/pointer";
import { choice, countSlider, toggle } from "../page/controls";
import { box } from "../page/dom";
import { BACKEND_NAMES, formatCount, formatTime } from "../page/format";
import type { RunningScene, Scene, SceneHost } from "../page/scene";
import { Bodies, type BodyShape } from "./bodies";
import { Collisions } from "./collisions";
import { DOUBLE_LOOP_LIMIT, markByDoubleLoop } from "./double-loop";
import { drawBalls, MARK_COLOURS, MARKS } from "./draw";

const COUNTS = [250, 500, 1000, 2500, 5000, 10_000, 25_000, 50_000, 100_000];
const METHODS = { tree: "Quadtree", loop: "Double loop" };
const PROBE = { width: 170, height: 120 };
const WORLD_AREA = 600_000;
/** In CSS pixels: a finger that moves less has tapped, and not dragged. */
const TAP_SLACK = 8;
const CAPPED = `Past ${formatCount(DOUBLE_LOOP_LIMIT)} shapes the double loop would freeze the page, so the quadtree stands in.`;

export const ballsScene: Scene = {
  name: "Balls",
  summary: "Every overlap among up to 100,000 moving shapes, found anew each frame.",
  prompt: "Point or drag to query a box. Tap the box, or press Escape, to put it away.",
  legend: [
    { label: "Free", colour: MARK_COLOURS[MARKS.free], mark: "dot" },
    { label: "Colliding", colour: MARK_COLOURS[MARKS.touching], mark: "dot" },
    { label: "In your box", colour: MARK_COLOURS[MARKS.probed], mark: "dot" },
    { label: "Quadrant", colour: palette.blue, mark: "outline" },
  ],
  sources: ["balls/collisions.ts"],
  start,
};

function start({ view, backend, notify }: SceneHost): RunningScene {
  const stage = new Stage(view, "Bouncing shapes");
  stage.world = stage.sizeWithArea(WORLD_AREA);
  const settings = {
    backend,
    count: 1000,
    shape: "circle" as BodyShape,
    method: "tree",
    quadrants: true,
    paused: false,
  };
  const found = { pairs: 0, probed: 0, time: 0, byLoop: false };
  let bodies = new Bodies(settings.count, settings.shape, stage.world);
  let collisions = new Collisions(bodies, backend);
  let marks = new Uint8Array(bodies.count);
  let probe: Rect | undefined;
  let frames = 0;

  function change(changes: Partial<typeof settings>): void {
    const { count, shape, backend, method } = Object.assign(settings, changes);
    if (count !== bodies.count || shape !== bodies.shape) bodies = new Bodies(count, shape, stage.world);
    collisions = new Collisions(bodies, backend);
    marks = new Uint8Array(count);
    frames = 0;
    found.byLoop = method === "loop" && count <= DOUBLE_LOOP_LIMIT;
    notify(method === "loop" && !found.byLoop ? CAPPED : "");
  }

  function reshape(): void {
    stage.world = stage.sizeWithArea(WORLD_AREA);
    bodies.reshape(stage.world);
    removeProbe();
    change({});
  }

  function update(seconds: number): void {
    if (stage.isMisshapen) reshape();
    if (!settings.paused) bodies.move(seconds);
    marks.fill(MARKS.free);
    // Your box and the quadrants need the tree either way, but the double loop should not pay for it.
    if (found.byLoop) collisions.update();
    const began = performance.now();
    if (found.byLoop) found.pairs = markByDoubleLoop(bodies, marks, MARKS.touching);
    else {
      collisions.update();
      found.pairs = collisions.markTouching(marks, MARKS.touching);
    }
    found.time += 0.2 * (performance.now() - began - found.time);
    found.probed = probe ? collisions.markInside(probe, marks, MARKS.probed) : 0;
  }

  function draw(): void {
    // Listing the quadrants costs more than finding the pairs, and those of a large crowd hardly change.
    if (frames++ % Math.ceil(bodies.count / 1000) === 0) stage.invalidateBackdrop();
    drawBalls(stage, bodies, marks, () => (settings.quadrants ? collisions.tree.cells() : []), probe);
  }

  function moveProbe({ x, y }: Point): void {
    probe = { x: x - PROBE.width / 2, y: y - PROBE.height / 2, ...PROBE };
  }

  function removeProbe(): void {
    probe = undefined;
  }

  // A finger hides the box while it is down, so the box stays when it lifts, until it is tapped.
  let pressInProbe: Point | undefined;
  followPointer(stage, {
    press(point) {
      const isInside = probe && collide([probe, point], () => {}) > 0;
      pressInProbe = isInside ? point : undefined;
      moveProbe(point);
    },
    release({ x, y }) {
      if (pressInProbe && Math.hypot(x - pressInProbe.x, y - pressInProbe.y) < TAP_SLACK * stage.pixel) removeProbe();
    },
    drag: moveProbe,
    hover: moveProbe,
    leave: removeProbe,
  });

  return {
    controls: [
      countSlider("Count", COUNTS, settings.count, (count) => change({ count })),
      choice("Find pairs by", METHODS, "tree", (method) => change({ method })),
      choice("Shape", { circle: "Circles", box: "Boxes" }, settings.shape, (shape) => change({ shape })),
      box(
        "row",
        toggle("Quadrants", settings.quadrants, (quadrants) => change({ quadrants })),
        toggle("Pause", settings.paused, (paused) => change({ paused })),
      ),
    ],
    setBackend: (backend) => change({ backend }),
    update,
    draw,
    readouts: () => ({
      "Running on": found.byLoop ? METHODS.loop : BACKEND_NAMES[collisions.tree.backend],
      Shapes: formatCount(collisions.tree.size),
      Pairs: formatCount(found.pairs),
      "In your box": formatCount(found.probed),
      "Finding pairs": formatTime(found.time),
    }),
  };
}
