// A shared core drops to half speed for seconds on end. So contenders take turns, and each turn is compared with one
// that another contender took a moment before or after, at the same speed.
import { inParallel } from "../support/parallel";
import { median, spreadOf } from "../support/statistics";
import type { Budget } from "./budgets";
import type { Findings, Measurement, Player, Turn } from "./types";

export interface Entrant {
  /** The earlier entrant that this one is compared with. The first has none. */
  partner?: Entrant;
  start(): Promise<Player>;
}

/** An entrant's measurement, or what it threw. One that fails does not stop the others. */
export type Outcome = Measurement | Error;

/** An entrant, and all that is known of it so far. */
class Seat {
  readonly partner: Seat | undefined;
  /** By round, with gaps where it took no turn. */
  readonly turns = new Map<number, Turn>();
  readonly findings: Findings[] = [];
  player: Player | undefined;
  failure: Error | undefined;
  readonly #entrant: Entrant;
  /** Those of the present player. */
  #ownTurns: Turn[] = [];

  constructor(entrant: Entrant, partner?: Seat) {
    this.#entrant = entrant;
    this.partner = partner;
  }

  start(): Promise<void> {
    this.#ownTurns = [];
    return this.#attempt(async () => {
      this.player = await this.#entrant.start();
      await this.player.warmUp();
    });
  }

  wantsTurn({ fewestTurns, turns, turnsCapMs }: Budget): boolean {
    const count = this.#ownTurns.length;
    const tookMs = this.#ownTurns.reduce((sum, turn) => sum + turn.tookMs, 0);
    return !this.failure && (count < fewestTurns || (count < turns && tookMs < turnsCapMs));
  }

  takeTurn(round: number): Promise<void> {
    return this.#attempt(async () => {
      const turn = await (this.player as Player).takeTurn();
      this.#ownTurns.push(turn);
      this.turns.set(round, turn);
    });
  }

  finish(): Promise<void> {
    return this.#attempt(async () => this.findings.push(await (this.player as Player).finish()));
  }

  async #attempt(work: () => Promise<unknown>): Promise<void> {
    try {
      if (!this.failure) await work();
    } catch (error) {
      this.failure = error as Error;
    }
  }
}

/** A seat's time is its partner's, times the median of their ratios round by round. Without a partner it is the median. */
function timeOf(seat: Seat, key: "caseMs" | "worstMs"): { ms: number; spread: number } | undefined {
  const own = [...seat.turns].flatMap(([round, { [key]: ms }]) => (ms === undefined ? [] : { round, ms }));
  if (own.length === 0) return undefined;
  const { partner } = seat;
  const base = partner && !partner.failure ? timeOf(partner, key) : undefined;
  const values = own.map(({ round, ms }) => (base ? ms / (partner?.turns.get(round)?.[key] as number) : ms));
  return { ms: (base?.ms ?? 1) * median(values), spread: spreadOf(values) };
}

function outcomeOf(seat: Seat): Outcome {
  if (seat.failure) return seat.failure;
  const { ms, spread } = timeOf(seat, "caseMs") as { ms: number; spread: number };
  const byMemory = seat.findings.sort((a, b) => (a.addedBytes ?? 0) - (b.addedBytes ?? 0));
  return {
    ...byMemory[byMemory.length >> 1],
    right: Math.min(...seat.findings.map(({ right }) => right)),
    medianMs: ms,
    worstMs: timeOf(seat, "worstMs")?.ms,
    spread,
    samples: seat.turns.size,
  };
}

/** Those that want a turn, with the partners that they must be compared with. */
function dueTurns(seats: Seat[], budget: Budget): Seat[] {
  const withPartners = (seat?: Seat): Seat[] => (seat ? [seat, ...withPartners(seat.partner)] : []);
  const due = new Set(seats.filter((seat) => seat.wantsTurn(budget)).flatMap(withPartners));
  return seats.filter((seat) => due.has(seat));
}

/** Each of the `starts` begins with new players, since no two processes compile or lay out the same code alike. */
export async function takeTurns(entrants: Entrant[], budget: Budget, starts = 1): Promise<Outcome[]> {
  const seats: Seat[] = [];
  for (const entrant of entrants)
    seats.push(new Seat(entrant, entrant.partner && seats[entrants.indexOf(entrant.partner)]));
  let round = 0;
  for (let done = 0; done < starts; done++) {
    await inParallel(seats, (seat) => seat.start());
    for (let due = dueTurns(seats, budget); due.length > 0; due = dueTurns(seats, budget), round++) {
      for (const seat of due) await seat.takeTurn(round);
    }
    await Promise.all(seats.map((seat) => seat.finish()));
  }
  return seats.map(outcomeOf);
}
