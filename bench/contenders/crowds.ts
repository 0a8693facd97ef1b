// Crowds. The peers have avoidance and separation on, at their default quality, and keep their paths as they are.
import type { Agent, Backend, Crowd, Grid, Point } from "gamestruct";
import { type Contender, onBothBackends, peer, type Trial, trial } from "../harness/types";
import { type Battle, deepestOverlap, STEP, type Streams } from "../scenes/crowds";
import { navcatBaker, recastBaker } from "./baking";
import { gridMaker } from "./our-paths";

/** A crowd whose agents have been sent off. */
interface Walking {
  step(): unknown;
  places(): Point[];
  free?(): void;
}

/** Overlaps are measured at one step in so many. */
const SAMPLE = 20;
const MAX_DEPTH = 0.25;
/** An agent has arrived within this many radii of its goal. */
const ARRIVED = 2;
/** Detour's flags: anticipate turns, avoid obstacles, and separate. */
const AVOIDING = 7;

/** A step is right if no overlap in it is deeper than `mostDepth`. The peers promise no such limit. */
function streamTrial({ walks, steps, stepsToArrive }: Streams, mostDepth: number, start: () => Walking): Trial {
  let crowd: Walking;
  let deepest = 0;
  let depth = 0;
  let remark: string | undefined;
  const measure = (step: number): void => {
    if (step % SAMPLE !== 0) return;
    depth = deepestOverlap(crowd.places().map((place, index) => ({ ...place, radius: walks[index].radius })));
    deepest = Math.max(deepest, depth);
  };
  return trial({
    cases: steps,
    renew() {
      crowd?.free?.();
      crowd = start();
    },
    run: () => crowd.step(),
    check(_, step) {
      measure(step);
      const isRight = depth <= mostDepth;
      if (step < steps - 1 || stepsToArrive === 0) return isRight;
      for (let more = 0; more < stepsToArrive; more++) {
        crowd.step();
        measure(more);
      }
      const isThere = ({ x, y }: Point, index: number): boolean =>
        Math.hypot(x - walks[index].goal.x, y - walks[index].goal.y) <= ARRIVED * walks[index].radius;
      const arrived = crowd.places().filter(isThere).length / walks.length;
      remark = `${Math.floor(100 * arrived)}% arrive, and overlap by up to ${deepest.toFixed(2)} radii`;
      return isRight;
    },
    remark: () => remark,
  });
}

async function ourStreams(input: Streams, backend: Backend, isAtRest: boolean): Promise<Trial> {
  const { Crowd } = await import("gamestruct");
  return streamTrial(input, MAX_DEPTH, () => {
    const crowd = new Crowd(undefined, { backend });
    const agents = input.walks.map(({ goal, ...body }, index) => {
      const agent = crowd.add(body);
      // One agent keeps walking, or there would be nothing at all to do.
      crowd.moveTo(agent, isAtRest && index > 0 ? body : goal);
      return agent;
    });
    if (isAtRest) crowd.step(1);
    return {
      step: () => crowd.step(STEP),
      places: () => agents.map(({ x, y }) => ({ x, y })),
      free: () => crowd.dispose(),
    };
  });
}

export const ourCrowd = onBothBackends<Streams>((input, backend) => ourStreams(input, backend, false));
export const ourRestingCrowd = onBothBackends<Streams>((input, backend) => ourStreams(input, backend, true));

function floorOf({ area: { x, y, width, height } }: Streams): Point[][] {
  return [
    [
      { x, y },
      { x: x + width, y },
      { x: x + width, y: y + height },
      { x, y: y + height },
    ],
  ];
}

function peerOptions(radius: number, speed: number) {
  const sizes = { radius, height: 1, maxSpeed: speed, maxAcceleration: 8 * speed, collisionQueryRange: 6 * radius };
  return { ...sizes, separationWeight: 1, updateFlags: AVOIDING };
}

export const recastCrowd = peer<Streams>("recast-navigation", async (input) => {
  const { Crowd } = await import("recast-navigation");
  const navMesh = (await recastBaker(floorOf(input)))();
  const inSpace = ({ x, y }: Point) => ({ x, y: 0, z: y });
  return streamTrial(input, 2, () => {
    const crowd = new Crowd(navMesh, { maxAgents: input.walks.length, maxAgentRadius: input.walks[0].radius });
    const agents = input.walks.map((walk) => {
      const agent = crowd.addAgent(inSpace(walk), peerOptions(walk.radius, walk.speed));
      agent.requestMoveTarget(inSpace(walk.goal));
      return agent;
    });
    return {
      step: () => crowd.update(STEP),
      places: () => agents.map((agent) => agent.position()).map(({ x, z }) => ({ x, y: z })),
      free: () => crowd.destroy(),
    };
  });
});

export const navcatCrowd = peer<Streams>("navcat", async (input) => {
  const { createFindNearestPolyResult, DEFAULT_QUERY_FILTER: queryFilter, findNearestPoly } = await import("navcat");
  const { crowd: crowds } = await import("navcat/blocks");
  const navMesh = (await navcatBaker(floorOf(input)))();
  return streamTrial(input, 2, () => {
    const crowd = crowds.create(input.walks[0].radius);
    const ids = input.walks.map(({ x, y, radius, speed, goal }) => {
      const id = crowds.addAgent(crowd, navMesh, [x, 0, y], { ...peerOptions(radius, speed), queryFilter });
      const end = findNearestPoly(createFindNearestPolyResult(), navMesh, [goal.x, 0, goal.y], [1, 1, 1], queryFilter);
      crowds.requestMoveTarget(crowd, id, end.nodeRef, end.position);
      return id;
    });
    return {
      step: () => crowds.update(crowd, navMesh, STEP),
      places: () => ids.map((id) => crowd.agents[id].position).map(([x, , y]) => ({ x, y })),
    };
  });
});

/** Each pass has a new grid. The first step gives the orders, and a step with a building puts it up. */
export const ourBattle: Contender<Battle>[] = onBothBackends<Battle>(async (input, backend) => {
  const { Crowd } = await import("gamestruct");
  const makeGrid = await gridMaker(input.map, "noCornerCutting", backend);
  let grid: Grid;
  let crowd: Crowd;
  let armies: Agent[][];
  return trial({
    cases: input.steps,
    takesMedianCase: true,
    renew() {
      crowd?.dispose();
      grid?.dispose();
      grid = makeGrid();
      grid.fill(input.wall, Infinity);
      grid.fill(input.gate, 1);
      crowd = new Crowd(grid, { cellSize: input.cellSize, backend });
      armies = input.armies.map(({ agents }) => agents.map((agent) => crowd.add(agent)));
    },
    run(step) {
      if (step === 0) for (const [side, { goal }] of input.armies.entries()) crowd.moveTo(armies[side], goal);
      if (input.buildings[step]) grid.fill(input.buildings[step], Infinity);
      return crowd.step(STEP);
    },
    check: (_, step) => step % SAMPLE !== 0 || deepestOverlap([...crowd]) <= MAX_DEPTH,
  });
});
