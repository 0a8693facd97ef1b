// Reads a field's moves back from its totals, by one fixed rule: the first move that accounts for the total to the bit.
// The search knows only the positions at which the unit fits. No way from those leads through a wall, so a position on
// one gets its total here, when it is read.

import { NONE } from "../../../assembly/grid/constants";
import { lowestBit } from "../../common/bits";
import { OpenList } from "../../paths/open-list";
import { FIELD_TIE } from "../../paths/tolerances";
import type { Kernel } from "../kernel/kernel";
import { indexInTile } from "../kernel/tile-run";
import { evenCostOf } from "../map/ground";
import { firstLinkAt } from "../map/links";
import { STEP_X, STEP_Y } from "../map/moves";
import { pack, packedX, packedY } from "../map/points";
import { dropsFrom, gather, INDEX_STEPS, isInner, MIDDLE } from "./around";
import type { FieldMap } from "./field-map";
import { FITS, Pages } from "./pages";
import type { Seeds } from "./seeds";
import { Totals } from "./totals";

/** A move is one of the eight directions, or one of these. */
export const BY_LINK = 8;
export const AT_GOAL = 9;
export const UNREACHED = 10;

/** A position's entry in `Pages.steps` has the directions of its cheapest steps, and above them 1 + its move. */
const DIRECTIONS = 0xff;
const MOVE_SHIFT = 8;

export function moveOf(entry: number): number {
  return (entry >> MOVE_SHIFT) - 1;
}

export function cheapestOf(entry: number): number {
  return entry & DIRECTIONS;
}

interface Move {
  readonly move: number;
  readonly to: number;
  readonly cost: number;
}

export class Steps {
  readonly map: FieldMap;
  readonly pages: Pages;
  readonly totals: Totals;
  readonly seeds: Seeds;
  readonly maxCost: number;
  /** The least by which a step of a cheapest way lowers the total. Never 0, so that no way can circle. */
  readonly #straightDrop: number;
  readonly #diagonalDrop: number;
  /** What every position at which the unit fits costs, or 0. */
  readonly #evenCost: number;
  /** These are by position. */
  readonly #wallTotals = new Map<number, number>();
  readonly #rareMoves = new Map<number, Move>();
  /** The fewest moves to a position that leads lower. They are kept so that no read explores a plateau again. */
  readonly #plateauDistances = new Map<number, number>();

  constructor(map: FieldMap, kernel: Kernel, seeds: Seeds, maxCost: number) {
    this.map = map;
    this.pages = new Pages(map);
    this.totals = new Totals(map, kernel, seeds, maxCost);
    const dropFor = (cost: number): number => Math.max(cost * map.ground.least * (1 - FIELD_TIE), Number.MIN_VALUE);
    this.#straightDrop = dropFor(map.lattice.straightCost);
    this.#diagonalDrop = dropFor(map.lattice.diagonalCost);
    this.seeds = seeds;
    this.maxCost = maxCost;
    this.#evenCost = evenCostOf(map.ground);
  }

  // All positions must be on the map.

  fits(x: number, y: number): boolean {
    return (this.pages.movesAt(x, y) & FITS) !== 0;
  }

  costAt(x: number, y: number): number {
    return this.fits(x, y) ? this.totals.at(x, y) : this.#wallTotal(pack(x, y));
  }

  /** For `moveOf` and `cheapestOf`. */
  entryAt(x: number, y: number, place = this.pages.placeOf(x, y)): number {
    let entry = this.pages.steps[place];
    if (entry === 0) {
      entry = this.#findEntry(x, y, this.pages.moves[place]) | 0;
      this.pages.steps[place] = entry;
    }
    return entry;
  }

  /** Where the move from a position leads, if it is BY_LINK. */
  linkEnd(x: number, y: number): number {
    return (this.#rareMoves.get(pack(x, y)) as Move).to;
  }

  #findEntry(x: number, y: number, moves: number): number {
    const field = this.totals;
    const exits = moves & DIRECTIONS;
    if (!(moves & FITS))
      return this.#entryBy(gather(field, x, y, exits, this.#wallTotal(pack(x, y))), MIDDLE, x, y, exits);
    const here = indexInTile(x, y);
    let totals = field.totalsRound(x, y);
    if (totals === undefined || !field.isSurelyFinal(totals[here])) {
      if (field.at(x, y) === Infinity) return (UNREACHED + 1) << MOVE_SHIFT;
      totals = field.totalsRound(x, y);
    }
    if (totals !== undefined && isInner(here)) return this.#entryBy(totals, here, x, y, exits);
    return this.#entryBy(gather(field, x, y, exits, field.peek(x, y)), MIDDLE, x, y, exits);
  }

  /** `here` is the position's index in `totals`, which have its neighbours too. */
  #entryBy(totals: Float64Array, here: number, x: number, y: number, exits: number): number {
    const total = totals[here];
    if (total === Infinity) return (UNREACHED + 1) << MOVE_SHIFT;
    let cheapest = exits & dropsFrom(totals, here, this.#straightDrop, this.#diagonalDrop);
    let move = this.#isGoal(pack(x, y), total) ? AT_GOAL : NONE;
    const evenCost = this.#evenCost;
    const { lattice } = this.map;
    for (let rest = cheapest; rest !== 0; rest &= rest - 1) {
      const direction = lowestBit(rest);
      const onward = totals[here + INDEX_STEPS[direction]];
      const cost =
        lattice.stepCost(direction) * (evenCost || this.pages.groundAt(x + STEP_X[direction], y + STEP_Y[direction]));
      if (move === NONE && onward + cost === total) move = direction;
      // On even ground each step that drops far enough is among the cheapest.
      if (evenCost > 0 && move !== NONE) break;
      cheapest ^= +(total - onward < cost * (1 - FIELD_TIE)) << direction;
    }
    if (move === NONE) move = this.#rareMove(pack(x, y), total).move;
    return ((move + 1) << MOVE_SHIFT) | cheapest;
  }

  #isGoal(position: number, total: number): boolean {
    return total <= this.seeds.mostTotal && this.seeds.totals.get(position) === total;
  }

  /** Steps in the order of their directions, and then links. */
  #movesFrom(position: number): Move[] {
    const { map, pages } = this;
    const { lattice } = map;
    const x = packedX(position);
    const y = packedY(position);
    const isLargeOnWall = map.unitSize > 1 && !this.fits(x, y);
    const exits = (pages.movesAt(x, y) & DIRECTIONS) | (isLargeOnWall ? map.exitsOffWall(x, y) : 0);
    const moves: Move[] = [];
    for (let rest = exits; rest !== 0; rest &= rest - 1) {
      const move = lowestBit(rest);
      const toX = x + STEP_X[move];
      const toY = y + STEP_Y[move];
      moves.push({ move, to: pack(toX, toY), cost: lattice.stepCost(move) * pages.groundAt(toX, toY) });
    }
    const links = map.links.byStart;
    const cell = lattice.cellOf(position);
    for (let index = firstLinkAt(links, "from", cell); index < links.length && links[index].from === cell; index++) {
      const to = lattice.pointOf(links[index].to);
      if (this.fits(packedX(to), packedY(to))) moves.push({ move: BY_LINK, to, cost: links[index].cost });
    }
    return moves;
  }

  /**
   * A large unit may need several steps to get off a wall. Each covers no further wall, so the positions that they lead
   * through are few, and are settled together.
   */
  #wallTotal(start: number): number {
    const known = this.#wallTotals;
    if (known.has(start)) return known.get(start) as number;
    const group = new Map([[start, { total: Infinity, onward: [] as Move[] }]]);
    for (const [position, member] of group) {
      member.total = this.seeds.totals.get(position) ?? Infinity;
      for (const move of this.#movesFrom(position)) {
        const x = packedX(move.to);
        const y = packedY(move.to);
        if (this.fits(x, y) || known.has(move.to)) member.total = Math.min(member.total, this.costAt(x, y) + move.cost);
        else {
          member.onward.push(move);
          if (!group.has(move.to)) group.set(move.to, { total: Infinity, onward: [] });
        }
      }
    }
    const members = [...group.values()].reverse();
    for (let hasGained = true; hasGained; ) {
      hasGained = false;
      for (const member of members) {
        for (const { to, cost } of member.onward) {
          const total = (group.get(to)?.total as number) + cost;
          hasGained ||= total < member.total;
          member.total = Math.min(member.total, total);
        }
      }
    }
    for (const [position, { total }] of group) known.set(position, total <= this.maxCost ? total : Infinity);
    return known.get(start) as number;
  }

  /** The moves that account for a position's total, each with the total that it leads to. */
  #tightMoves(position: number, total: number): (Move & { onward: number })[] {
    const withOnward = this.#movesFrom(position).map((move) => {
      const x = packedX(move.to);
      const y = packedY(move.to);
      return { ...move, onward: this.fits(x, y) ? this.totals.peek(x, y) : this.#wallTotal(move.to) };
    });
    return withOnward.filter(({ onward, cost }) => onward + cost === total);
  }

  /**
   * For a link, a step that stays on a wall, and a plateau: where totals are so large that rounding hides what a move
   * costs. There each position takes the first of the fewest moves to one that leads lower, so that no way can circle.
   */
  #rareMove(start: number, total: number): Move {
    const known = this.#rareMoves;
    if (known.has(start)) return known.get(start) as Move;
    const distances = this.#plateauDistances;
    const plateau = new Map([[start, { level: [] as Move[], comingFrom: [] as number[] }]]);
    const open = new OpenList();
    for (const [position, member] of plateau) {
      if (!distances.has(position)) {
        const moves = this.#isGoal(position, total) ? [] : this.#tightMoves(position, total);
        const lower = moves.find(({ onward }) => onward < total);
        if (lower) known.set(position, lower);
        if (lower || moves.length === 0) distances.set(position, 0);
        else member.level = moves;
      }
      if (distances.has(position)) open.push(position, distances.get(position) as number);
      for (const { to } of member.level) {
        if (!plateau.has(to)) plateau.set(to, { level: [], comingFrom: [] });
        plateau.get(to)?.comingFrom.push(position);
      }
    }
    while (open.length > 0) {
      const distance = open.leastKey + 1;
      for (const from of plateau.get(open.pop())?.comingFrom ?? []) {
        if (distances.has(from)) continue;
        distances.set(from, distance);
        open.push(from, distance);
      }
    }
    for (const [position, { level }] of plateau) {
      const nearer = level.find(({ to }) => (distances.get(to) as number) < (distances.get(position) as number));
      if (nearer) known.set(position, nearer);
    }
    return known.get(start) as Move;
  }
}
