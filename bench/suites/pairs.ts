import { boxIntersect, flatbush, ourLoad, ourRefusal, ourUpdate, rbush } from "../contenders/pairs";
import { uniformGrid } from "../contenders/uniform-grid";
import { faster, overRelease, worst } from "../harness/targets";
import type { Contender, Mode, Scene, Suite } from "../harness/types";
import { nativeUniformGrid } from "../native/contenders";
import { type BoxFrames, freshFrames, HARD_LAYOUTS, movingFrames, readFrames, scattered } from "../scenes/boxes";
import { whole } from "../support/format";
import { joined, type Part } from "./parts";
import { itemsFor, realFile } from "./sizes";

const fastIndexes = [flatbush, boxIntersect];
const indexes = [...fastIndexes, rbush];
const grids = [uniformGrid, nativeUniformGrid];

function loads(name: string, build: () => BoxFrames, rivals: Contender<BoxFrames>[]): Scene {
  return { name: `Load and pairs, ${name}`, unit: "frame", build, contenders: [...ourLoad, ...rivals] };
}

function scatter(count: number, rivals: Contender<BoxFrames>[]): Scene {
  return {
    ...loads(`${whole(count)} scattered`, () => freshFrames(count, scattered), rivals),
    isCore: count <= 10_000,
  };
}

function usual(mode: Mode, scatters: Scene[]): Part {
  const real = ["manaworld-tiles", "monaco-mixed"].flatMap((name) => {
    const file = realFile(mode, "rects", `${name}.json`);
    return file ? [loads(name, () => readFrames(file), indexes)] : [];
  });
  const scenes = [...scatters, ...real];
  const headline = { work: "Load 10,000 boxes and find all pairs", scenes: [scatters[1]] };
  return {
    scenes,
    headlines: [
      { ...headline, rivals: [uniformGrid], rival: "a hand-written uniform grid" },
      { ...headline, work: "The same", rivals: indexes, rival: "flatbush, box-intersect or rbush" },
    ],
  };
}

function hard(mode: Mode): Part[] {
  const count = { full: 10_000, quick: 5000, toy: 500 }[mode];
  return Object.entries(HARD_LAYOUTS).map(([name, layout]) => {
    const scene = loads(`${whole(count)}, ${name}`, () => freshFrames(count, layout, 4), indexes);
    return { scenes: [{ ...scene, group: `Load and pairs, ${whole(count)} in six hard layouts` }] };
  });
}

function million(mode: Mode, scene: Scene): Part {
  const count = itemsFor(mode, 1_000_000);
  const moving: Scene = {
    name: `updateAll and pairs, ${whole(count)} moving`,
    unit: "frame",
    build: () => movingFrames(count),
    contenders: [...ourUpdate, ...grids],
  };
  const memory: Scene = {
    name: `Memory: load and pairs, ${whole(count)} scattered`,
    unit: "run",
    build: () => freshFrames(count, scattered, 1),
    contenders: ourLoad,
    measuresMemory: true,
    isShown: true,
  };
  const target = overRelease("A million moving boxes", [moving], { atLeast: 1.5, aim: 4 });
  return { scenes: [scene, moving, memory], targets: [target] };
}

function refusal(mode: Mode): Part {
  // Even the toy count is past the limit on pairs.
  const count = mode === "toy" ? 10_000 : 100_000;
  const scene: Scene = {
    name: `Refusing the pairs of ${whole(count)} coincident boxes`,
    unit: "refusal",
    build: () => ({ count }),
    contenders: ourRefusal,
    measuresMemory: true,
  };
  return { scenes: [scene] };
}

function scatterTargets(scatters: Scene[]): Part {
  const label = (rival: Contender<never>) => `Load and pairs: wasm over the ${rival.name}, at the worst size`;
  const targets = [
    overRelease(
      "Load and pairs",
      scatters.filter(({ isCore }) => isCore),
    ),
    faster(label(uniformGrid), scatters, [uniformGrid], { atLeast: 1.5, aim: 2.5, combine: worst }),
    faster(label(nativeUniformGrid), scatters, [nativeUniformGrid], { aim: 1, combine: worst }),
  ];
  return { scenes: [], targets };
}

export function pairsSuite(mode: Mode): Suite {
  const counts = mode === "quick" ? [1000, 10_000] : [1000, 10_000, 100_000];
  const scatters = counts.map((count) => scatter(itemsFor(mode, count), [...indexes, ...grids]));
  // box-intersect and rbush, which are behind flatbush at 100,000, would take too long here.
  const huge = mode === "quick" ? [] : [scatter(itemsFor(mode, 1_000_000), [flatbush, ...grids])];
  return joined("Collision: all pairs", [
    usual(mode, scatters),
    scatterTargets([...scatters, ...huge]),
    ...hard(mode),
    ...huge.map((scene) => million(mode, scene)),
    refusal(mode),
  ]);
}
