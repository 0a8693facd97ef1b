import {
  BULK,
  otherQueues,
  ourBulk,
  ourSingle,
  singleCalls,
  slowestCall,
  steadyState,
  typedFlatQueue,
} from "../contenders/queues";
import { faster, worst } from "../harness/targets";
import { type Contender, type Mode, type Scene, type Suite, WASM } from "../harness/types";
import { nativeQueue } from "../native/contenders";
import { type Priorities, randomPriorities, SPREADS } from "../scenes/priorities";
import { whole } from "../support/format";
import { itemsFor } from "./sizes";

/** Small and large, on even and on uneven priorities. `moreRivals` run on the even ones only. */
function scenesOf(mode: Mode, work: string, contenders: Contender<Priorities>[], moreRivals: Contender<Priorities>[]) {
  return [1000, 100_000].flatMap((fullCount): Scene[] => {
    const count = itemsFor(mode, fullCount);
    return [
      {
        name: `${work} ${whole(count)}`,
        group: `${work} ${whole(count)}`,
        unit: "round",
        build: () => randomPriorities(count),
        contenders: [...contenders, ...moreRivals],
      },
      {
        name: `${work} an uneven ${whole(count)}`,
        group: `${work} ${whole(count)}`,
        unit: "round",
        build: () => randomPriorities(count, SPREADS.uneven),
        contenders,
      },
    ];
  });
}

export function heapSuite(mode: Mode): Suite {
  const drains = scenesOf(
    mode,
    "Fill and drain",
    [...ourSingle(singleCalls), ...ourBulk, typedFlatQueue(singleCalls)],
    [...otherQueues(singleCalls), nativeQueue],
  );
  const mixed = scenesOf(
    mode,
    "Pop and push in turn on",
    [...ourSingle(steadyState), typedFlatQueue(steadyState)],
    otherQueues(steadyState),
  );
  const hugeCount = itemsFor(mode, mode === "full" ? 1_000_000 : 100_000);
  const stall: Scene = {
    name: `The slowest call in filling and draining ${whole(hugeCount)}`,
    unit: "round",
    build: () => randomPriorities(hugeCount, SPREADS.even, 1),
    contenders: ourSingle(slowestCall),
  };

  const rivals = [typedFlatQueue(singleCalls)];
  const overRival = (work: string, scenes: Scene[], ours: string, atLeast: number, aim: number) =>
    faster(`${work}: wasm over typed flatqueue, on the worst scene`, scenes, rivals, {
      ours,
      atLeast,
      aim,
      combine: worst,
    });
  return {
    title: "Priority queue",
    note: "Each row covers even priorities, and uneven ones of which a few are a billion times as large. The rivals have no calls in bulk.",
    scenes: [...drains, ...mixed, stall],
    headlines: [
      { work: "Fill and drain a queue of 1,000", scenes: drains.slice(0, 2), rivals },
      { work: "The same with pushMany and popMany", scenes: drains.slice(0, 2), variant: BULK, rivals },
    ],
    targets: [
      overRival("Single calls", [...drains, ...mixed], WASM, 1, 1.5),
      overRival("In bulk", drains, WASM + BULK, 3, 5),
    ],
  };
}
