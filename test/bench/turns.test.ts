import { describe, expect, it } from "vitest";
import { budgetFor } from "../../bench/harness/budgets";
import { Runner } from "../../bench/harness/runner";
import { takeTurns } from "../../bench/harness/turns";

async function measure(trial, mode, now) {
  const budget = budgetFor(mode);
  const [outcome] = await takeTurns([{ start: async () => new Runner(trial, budget, now) }], budget);
  return outcome;
}

describe("one contender", () => {
  it("is renewed before any case comes round again, and reports its worst and its median case", async () => {
    const asked = new Set();
    const trial = {
      cases: 3,
      renew: () => asked.clear(),
      run: (index) => ({ index, isNew: !asked.has(index) && asked.add(index) !== undefined }),
      check: ({ isNew }) => isNew,
      reportedMs: ({ index }) => [1, 2, 9][index],
    };
    expect(await measure(trial, "quick")).toMatchObject({ right: 1, medianMs: 4, worstMs: 9 });
    expect(await measure({ ...trial, takesMedianCase: true }, "toy")).toMatchObject({ right: 1, medianMs: 2 });
  });

  it("is checked on the first pass alone, and timed by the clock that it is given", async () => {
    let [time, checks] = [0, 0];
    const check = () => {
      time += 1000;
      return ++checks > 0;
    };
    const measurement = await measure({ cases: 2, run: () => (time += 3), check }, "quick", () => time);
    expect([measurement.medianMs, measurement.samples, checks]).toEqual([3, 9, 2]);
  });

  it("does not count its renewing as warm-up", async () => {
    let [time, runs] = [0, 0];
    const run = () => {
      time += 10;
      return ++runs;
    };
    const trial = { cases: 1, renew: () => (time += 10), run, check: () => true };
    await new Runner(trial, budgetFor("quick"), () => time).warmUp();
    expect(runs).toBe(8);
  });

  it("has every case checked, and its time divided by the work done", async () => {
    const trial = { cases: 4, batch: 10, run: (index) => index, check: (answer) => answer !== 2, reportedMs: () => 5 };
    expect(await measure(trial, "toy")).toMatchObject({ right: 0.75, medianMs: 0.5 });
  });

  it.each([
    [[2, 1], 1],
    [[60, 50], 60],
  ])("with passes of %j ms, cold and warm, times the one of %i", async (passes, timed) => {
    let time = 0;
    const waiting = passes.values();
    const trial = { cases: 1, run: () => (time += waiting.next().value), check: () => true };
    expect((await new Runner(trial, budgetFor("full"), () => time).takeTurn()).caseMs).toBe(timed);
  });
});

/** Contenders on one imagined core. `slowdownAt` says how much longer the turn of that number takes. */
function race(passTimes, slowdownAt = () => 1) {
  const log = [];
  const entrants = passTimes.map((passMs, id) => ({
    start: async () => ({
      async warmUp() {},
      async takeTurn() {
        const ms = passMs * slowdownAt(log.push(id) - 1);
        return { caseMs: ms, worstMs: 2 * ms, tookMs: ms };
      },
      finish: async () => ({ right: 1 }),
    }),
  }));
  for (const entrant of entrants.slice(1)) entrant.partner = entrants[0];
  return { entrants, log };
}

describe("contenders that take turns", () => {
  const budget = budgetFor("full");

  it("keep their true ratio wherever the core drops to half speed", async () => {
    for (let change = 0; change < 2 * budget.turns; change++) {
      const { entrants, log } = race([1, 3], (turn) => (turn < change ? 1 : 2));
      const [first, second] = await takeTurns(entrants, budget);
      expect([second.medianMs / first.medianMs, second.worstMs / first.worstMs]).toEqual([3, 3]);
      expect(log.join("")).toBe("01".repeat(budget.turns));
    }
  });

  it("let a slow one stop early, and keep it as long as another is compared with it", async () => {
    const turnsOf = async (passTimes) => (await takeTurns(race(passTimes).entrants, budget)).map((it) => it.samples);
    expect(await turnsOf([1, 1000])).toEqual([budget.turns, budget.fewestTurns]);
    expect(await turnsOf([1000, 1])).toEqual([budget.turns, budget.turns]);
  });

  it("pool the turns of every start, and a wrong answer in any of them counts", async () => {
    const [entrant] = race([1]).entrants;
    const rights = [1, 0.5, 1].values();
    const start = async () => ({ ...(await entrant.start()), finish: async () => ({ right: rights.next().value }) });
    expect(await takeTurns([{ start }], budget, 3)).toMatchObject([{ samples: 3 * budget.turns, right: 0.5 }]);
  });

  it("go on without one that fails, even if they were compared with it", async () => {
    const failure = new Error("Out of memory.");
    const { entrants } = race([1, 3], (turn) => {
      if (turn === 4) throw failure;
      return 1;
    });
    const [first, second] = await takeTurns(entrants, budget);
    expect(first).toBe(failure);
    expect(second).toMatchObject({ medianMs: 3, samples: budget.turns });
  });
});
