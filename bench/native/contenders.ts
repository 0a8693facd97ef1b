// Talks to textbook.cpp, which describes the exchange.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { pinToOneCore } from "../harness/pin";
import { type Contender, type Trial, trial } from "../harness/types";
import type { BoxFrames } from "../scenes/boxes";
import { isShortest, type PathQueries } from "../scenes/path-oracle";
import type { Priorities } from "../scenes/priorities";
import { NATIVE_PROGRAM } from "./compile";

function nativeTrial(
  work: string,
  arrays: ArrayLike<number>[],
  cases: number,
  check: (answer: number[], index: number) => boolean,
): Trial {
  const child = spawn(NATIVE_PROGRAM, [work], { stdio: ["pipe", "pipe", "inherit"] });
  pinToOneCore(child.pid as number);
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const send = (numbers: ArrayLike<number>) => child.stdin.write(new Uint8Array(new Float64Array(numbers).buffer));
  send([arrays.length]);
  for (const array of arrays) {
    send([array.length]);
    send(array);
  }
  return trial<number[]>({
    cases,
    async run(index) {
      send([(index + cases - 1) % cases, index]);
      const line = await lines.next();
      if (line.done) throw new Error("The C++ program ended early.");
      return line.value.split(" ").map(Number);
    },
    reportedMs: ([ms]) => ms,
    check: ([, ...answer], index) => check(answer, index),
    stop: () => child.stdin.end(),
  });
}

export const nativeQueue: Contender<Priorities> = {
  name: "C++ std::priority_queue",
  role: "native",
  async start({ rounds }) {
    const arrays = rounds.map(({ priorities }) => priorities);
    return nativeTrial("heap", arrays, rounds.length, ([digest], index) => {
      return digest === rounds[index].order.reduce((hash, id) => (Math.imul(hash, 31) + id) >>> 0, 0);
    });
  },
};

export const nativeAStar: Contender<PathQueries> = {
  name: "C++ textbook A*",
  role: "native",
  async start({ map, queries }) {
    const ends = queries.flatMap(({ start, goal }) => [start.x, start.y, goal.x, goal.y]);
    const arrays = [[map.width, map.height], map.walls, ends];
    return nativeTrial("path", arrays, queries.length, ([cost], index) => isShortest(cost, queries[index]));
  },
};

export const nativeUniformGrid: Contender<BoxFrames> = {
  name: "C++ uniform grid",
  role: "native",
  async start({ frames }) {
    const arrays = frames.map(({ boxes }) => boxes);
    return nativeTrial("pairs", arrays, frames.length, ([count, hash], index) => {
      const { pairs } = frames[index];
      return count === pairs.count && hash === pairs.hash;
    });
  },
};
