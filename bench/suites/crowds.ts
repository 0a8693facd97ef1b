import { navcatCrowd, ourBattle, ourCrowd, ourRestingCrowd, recastCrowd } from "../contenders/crowds";
import { ourFlowField } from "../contenders/flow-fields";
import { releasedName } from "../harness/release";
import { faster, timeOf } from "../harness/targets";
import { type Contender, type Mode, type Results, type Scene, type Suite, TS, WASM } from "../harness/types";
import { battle, type Streams, streams } from "../scenes/crowds";
import { flowQueries } from "../scenes/flow-queries";
import { hills, readTerrain } from "../scenes/terrain";
import { whole } from "../support/format";
import { MAP_SIDE, realFile } from "./sizes";

export function crowdsSuite(mode: Mode): Suite {
  const { few, some, many, steps, army } = {
    full: { few: 1000, some: 10_000, many: 100_000, steps: 60, army: 250 },
    quick: { few: 400, some: 2000, many: 10_000, steps: 40, army: 100 },
    toy: { few: 20, some: 40, many: 80, steps: 4, army: 3 },
  }[mode];
  const scene = (count: number, doing: string, contenders: Contender<Streams>[], stepsToArrive = 0): Scene => ({
    name: `${whole(count)} agents ${doing}`,
    unit: "step",
    build: () => streams(count, steps, stepsToArrive),
    contenders,
    isNew: true,
    isShown: true,
  });
  const walking = "in opposing streams";
  const small = scene(few, walking, [...ourCrowd, recastCrowd, navcatCrowd], 15 * steps);
  const middling = scene(some, walking, ourCrowd);
  const large = scene(many, walking, [ourCrowd[0]]);
  const resting = scene(some, "at rest, but for one", ourRestingCrowd);

  const file = realFile(mode, "terrain", "battleground.map");
  const place = file ? "battleground" : "hills";
  const map = () => (file ? readTerrain(file) : hills(MAP_SIDE[mode]));
  const armies: Scene = {
    name: `${2 * army} agents of three sizes, with a gate and two buildings, ${place}`,
    unit: "step",
    build: () => battle(map(), army, 12 * steps),
    contenders: ourBattle,
    // Orders are given once in a pass, so their code needs several passes to be compiled.
    patience: 10,
    isNew: true,
    isShown: true,
  };
  const field: Scene = {
    name: `A whole flow field, to compare, ${place}`,
    unit: "field",
    build: () => flowQueries(map(), few, 4),
    contenders: [ourFlowField[0]],
    patience: 10,
  };

  const ratio = (a: Scene, b: Scene, scale: number) => (results: Results) =>
    (scale * timeOf(results, a, WASM)) / timeOf(results, b, WASM);
  const worstStep = (results: Results) =>
    timeOf(results, armies, WASM, "worstMs") / timeOf(results, field, releasedName(WASM));
  return {
    title: "Crowds",
    note: `Each agent has a goal of its own, and the first ${steps} steps after the blocks meet are timed. Arrival is within two radii, after ${16 * steps} steps.`,
    scenes: [small, middling, large, resting, armies, field],
    targets: [
      faster("A step over recast-navigation", [small], [recastCrowd], { atLeast: 5, aim: 15 }),
      faster("A step over recast-navigation, in TypeScript", [small], [recastCrowd], {
        ours: TS,
        atLeast: 1.5,
        aim: 4,
      }),
      { label: "Time for each agent, many over few", figure: ratio(large, small, few / many), unit: "×", atMost: 2 },
      { label: "A step at rest, over one on the move", figure: ratio(resting, middling, 1), unit: "×", atMost: 0.1 },
      { label: "The worst step over a whole field of the release", figure: worstStep, unit: "×", atMost: 0.5 },
    ],
    headlines: [{ work: `A step of ${whole(few)} agents ${walking}`, scenes: [small], rivals: [recastCrowd] }],
  };
}
