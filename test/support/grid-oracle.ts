// A slow, plain model of Grid that shares no code with it.

export const DIAGONALS = ["never", "noCornerCutting", "cornerCutting", "always"];

const STILL = 4;
const WAYS_NEEDED = { never: 3, noCornerCutting: 2, cornerCutting: 1, always: 1 };

export const key = ({ x, y }) => `${x},${y}`;

export function footprint({ x, y }, size) {
  const cells = [];
  for (let dy = 0; dy < size; dy++) for (let dx = 0; dx < size; dx++) cells.push({ x: x + dx, y: y + dy });
  return cells;
}

export function distance(a, b) {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
}

/** The most that a search with this `maxCost` may spend. */
export const forgiving = (maxCost) => maxCost * (1 + 1e-12);

/** The direction of a move, from 0 to 8. A link has that of standing still. */
const headingOf = (from, to) => (to.viaLink ? STILL : STILL + 3 * (to.y - from.y) + to.x - from.x);
const isTurn = (before, after) => before !== STILL && after !== STILL && before !== after;

export function countTurns(path) {
  const headings = path.slice(1).map((to, i) => headingOf(path[i], to));
  return headings.filter((heading, i) => i > 0 && isTurn(headings[i - 1], heading)).length;
}

const isSame = (a, b) => a.x === b.x && a.y === b.y;
/** For maps of up to 250 cells a side, and points a little outside them. */
const numberOf = ({ x, y }) => (y + 1) * 256 + x + 1;
const stepKey = (from, to) => (numberOf(from) << 16) | numberOf(to);
const plus = (a, b) => ({ x: a.x + b.x, y: a.y + b.y });

/** Takes out the first of the cheapest entries. */
function takeCheapest(open) {
  let best = 0;
  for (let i = 1; i < open.length; i++) if (open[i].cost < open[best].cost) best = i;
  return open.splice(best, 1)[0];
}

/** Whether the segment meets the inside of the box with that centre and those half sides, by clipping it to each axis. */
function meetsBox(from, to, centre, half) {
  const x = clip(centre.x - from.x, to.x - from.x, half.x);
  const y = clip(centre.y - from.y, to.y - from.y, half.y);
  return Math.max(0, x.enters, y.enters) < Math.min(1, x.leaves, y.leaves);
}

/** The shares of a run between which it is less than `half` from `middle`. */
function clip(middle, run, half) {
  if (run === 0) return { enters: Math.abs(middle) < half ? 0 : 1, leaves: 1 };
  const [one, other] = [(middle - half) / run, (middle + half) / run];
  return { enters: Math.min(one, other), leaves: Math.max(one, other) };
}

export class ModelGrid {
  constructor(width, height, { diagonals = "noCornerCutting", straightCost = 1, diagonalCost } = {}) {
    Object.assign(this, { width, height, diagonals, straightCost, unitSize: 1 });
    this.diagonalCost = diagonalCost ?? straightCost * Math.SQRT2;
    this.walls = new Array(width * height).fill(false);
    this.costs = new Array(width * height).fill(1);
    this.kinds = new Array(width * height).fill(0);
    this.closedSteps = new Map();
    this.links = new Map();
    this.underLargeUnit = new Map();
  }

  contains({ x, y }) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  cells() {
    return this.walls.map((_, i) => ({ x: i % this.width, y: Math.floor(i / this.width) }));
  }

  setWall(x, y, wall = true) {
    this.walls[y * this.width + x] = wall;
  }

  setCost(x, y, cost) {
    this.setWall(x, y, cost === Infinity);
    if (cost !== Infinity) this.costs[y * this.width + x] = cost;
  }

  fill({ x, y, width, height }, cost) {
    for (const cell of this.cells()) {
      if (cell.x >= x && cell.x < x + width && cell.y >= y && cell.y < y + height) this.setCost(cell.x, cell.y, cost);
    }
  }

  getCost(x, y) {
    return !this.contains({ x, y }) || this.walls[y * this.width + x] ? Infinity : this.costs[y * this.width + x];
  }

  setTerrain(x, y, kind) {
    this.kinds[y * this.width + x] = kind;
  }

  setStep(from, to, open) {
    if (open) this.closedSteps.delete(stepKey(from, to));
    else this.closedSteps.set(stepKey(from, to), { from, to });
  }

  addLink(from, to, cost) {
    this.links.set(stepKey(from, to), { from, to, cost });
  }

  removeLink(from, to) {
    return this.links.delete(stepKey(from, to));
  }

  isClosed(from, to) {
    return this.closedSteps.size > 0 && this.closedSteps.has(stepKey(from, to));
  }

  isThinWall(from, to) {
    return this.isClosed(from, to) && this.isClosed(to, from);
  }

  /** A copy of the map as one call sees it, with the walls under the unit at each of `ends` open. */
  seenBy({ unitSize = 1, blocked = [], terrainCosts = {} } = {}, ...ends) {
    const [closedSteps, links] = [new Map(this.closedSteps), new Map(this.links)];
    const seen = Object.assign(new ModelGrid(this.width, this.height, this), { unitSize, closedSteps, links });
    for (let i = 0; i < this.kinds.length; i++) {
      const factor = terrainCosts[this.kinds[i]] ?? 1;
      seen.walls[i] = this.walls[i] || factor === Infinity;
      seen.costs[i] = factor === Infinity ? this.costs[i] : this.costs[i] * factor;
    }
    for (const cell of blocked) if (this.contains(cell)) seen.setWall(cell.x, cell.y);
    for (const cell of ends.flatMap((end) => footprint(end, unitSize))) {
      if (this.contains(cell)) seen.setWall(cell.x, cell.y, false);
    }
    return seen;
  }

  /** Infinity where the unit does not fit. */
  costUnder(x, y) {
    if (this.unitSize === 1) return this.getCost(x, y);
    const cell = numberOf({ x, y });
    if (!this.underLargeUnit.has(cell)) this.underLargeUnit.set(cell, this.costUnderLargeUnit(x, y));
    return this.underLargeUnit.get(cell);
  }

  costUnderLargeUnit(x, y) {
    const cells = footprint({ x, y }, this.unitSize);
    const cost = Math.max(...cells.map((cell) => this.getCost(cell.x, cell.y)));
    const covers = (cell) => cell.x >= x && cell.y >= y && cell.x < x + this.unitSize && cell.y < y + this.unitSize;
    for (const { from, to } of this.closedSteps.values()) {
      if (covers(from) && covers(to) && this.isThinWall(from, to)) return Infinity;
    }
    return cost;
  }

  /** Whether the straight step is open for every covered cell. Only thin walls stop sight. */
  passesSide(from, to, bySight) {
    if (this.closedSteps.size === 0) return true;
    const step = { x: to.x - from.x, y: to.y - from.y };
    return !footprint(from, this.unitSize).some((part) =>
      bySight ? this.isThinWall(part, plus(part, step)) : this.isClosed(part, plus(part, step)),
    );
  }

  passesCorner(from, to, rule, bySight = false) {
    const isWay = (via) =>
      (rule === "always" || this.costUnder(via.x, via.y) < Infinity) &&
      this.passesSide(from, via, bySight) &&
      this.passesSide(via, to, bySight);
    return isWay({ x: from.x, y: to.y }) + isWay({ x: to.x, y: from.y }) >= WAYS_NEEDED[rule];
  }

  /** Infinity unless the step is legal. */
  stepCost(from, to) {
    const dx = Math.abs(to.x - from.x);
    const dy = Math.abs(to.y - from.y);
    if (Math.max(dx, dy) !== 1) return Infinity;
    if (dx + dy === 1) return this.passesSide(from, to) ? this.straightCost * this.costUnder(to.x, to.y) : Infinity;
    return this.passesCorner(from, to, this.diagonals) ? this.diagonalCost * this.costUnder(to.x, to.y) : Infinity;
  }

  /** Infinity unless there is such a link and the unit fits at its end. */
  linkCost(from, to) {
    const link = this.links.get(stepKey(from, to));
    return link && this.costUnder(to.x, to.y) < Infinity ? link.cost : Infinity;
  }

  moveCost(from, to) {
    return to.viaLink ? this.linkCost(from, to) : this.stepCost(from, to);
  }

  pathCost(path) {
    return path.reduce((sum, to, i) => (i === 0 ? 0 : sum + this.moveCost(path[i - 1], to)), 0);
  }

  /** The legal moves out of `here`, or with `toward` into it: the other end, and the cost. */
  moves(here, toward = false) {
    const moves = [];
    for (const other of footprint({ x: here.x - 1, y: here.y - 1 }, 3)) {
      if (!this.contains(other)) continue;
      moves.push({ x: other.x, y: other.y, cost: toward ? this.stepCost(other, here) : this.stepCost(here, other) });
    }
    for (const { from, to } of this.links.values()) {
      const { x, y } = toward ? from : to;
      if (isSame(toward ? to : from, here)) moves.push({ x, y, cost: this.linkCost(from, to), viaLink: true });
    }
    return moves.filter((move) => move.cost < Infinity);
  }

  /**
   * Dijkstra's search: every position within `maxCost` of a source, cheapest first. `toward` reverses the moves. A
   * source starts at its own `cost`, if it has one.
   */
  reach(sources, maxCost = Infinity, toward = false) {
    const open = [];
    const least = this.costs.map(() => Infinity);
    const settled = new Map();
    const offer = ({ x, y }, cost) => {
      if (cost >= least[y * this.width + x]) return;
      least[y * this.width + x] = cost;
      open.push({ x, y, cost });
    };
    for (const source of sources) offer(source, source.cost ?? 0);
    while (open.length > 0) {
      const here = takeCheapest(open);
      if (here.cost > least[here.y * this.width + here.x]) continue;
      settled.set(key(here), here);
      for (const move of this.moves(here, toward)) {
        if (here.cost + move.cost <= forgiving(maxCost)) offer(move, here.cost + move.cost);
      }
    }
    return settled;
  }

  /** `reach` from one start, over pairs of a position and the heading that it was entered with. */
  reachWithTurns(start, turnCost, maxCost = Infinity) {
    const open = [{ x: start.x, y: start.y, heading: STILL, cost: 0 }];
    const done = new Set();
    const settled = new Map();
    while (open.length > 0) {
      const here = takeCheapest(open);
      if (done.has(9 * numberOf(here) + here.heading)) continue;
      done.add(9 * numberOf(here) + here.heading);
      if (!settled.has(numberOf(here))) settled.set(numberOf(here), here);
      for (const move of this.moves(here)) {
        const heading = headingOf(here, move);
        const cost = here.cost + move.cost + (isTurn(here.heading, heading) ? turnCost : 0);
        // The cheapest way here could turn, so a way that costs more than a turn extra is no use.
        const isUseful = cost <= (settled.get(numberOf(move))?.cost ?? Infinity) + turnCost;
        if (isUseful && cost <= forgiving(maxCost)) open.push({ x: move.x, y: move.y, heading, cost });
      }
    }
    return settled;
  }

  /** Whether a unit at `position` is at the goal, by the options `unitSize`, `range` and `lineOfSight`. */
  isAtGoal(position, goal, { unitSize = 1, range, lineOfSight }) {
    if (range === undefined) return isSame(position, goal);
    return footprint(position, unitSize).some(
      (part) =>
        distance(part, goal) <= range && (!lineOfSight || (this.contains(part) && this.hasLineOfSight(part, goal))),
    );
  }

  /** The cells after `from` whose inside the line meets, and whether it may pass from each to the next. */
  line(from, to, bySight = false) {
    const corner = { x: Math.min(from.x, to.x), y: Math.min(from.y, to.y) };
    const crossed = footprint(corner, Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y)) + 1)
      .filter((cell) => meetsBox(from, to, cell, { x: 0.5, y: 0.5 }))
      .sort((a, b) => distance(a, from) - distance(b, from));
    const rule = this.diagonals === "never" ? "noCornerCutting" : this.diagonals;
    const entered = crossed.slice(1);
    const passes = entered.every((cell, i) =>
      distance(crossed[i], cell) === 1
        ? this.passesSide(crossed[i], cell, bySight)
        : this.passesCorner(crossed[i], cell, rule, bySight),
    );
    return { entered, passes };
  }

  /** The dearest ground on the line; Infinity if it is blocked. */
  dearestOnLine(from, to, bySight = false) {
    const { entered, passes } = this.line(from, to, bySight);
    return passes ? Math.max(0, ...entered.map(({ x, y }) => this.costUnder(x, y))) : Infinity;
  }

  /** Whether a square swept along each covered cell's line misses every wall and thin wall. */
  hasClearance(from, to, clearance = 0) {
    if (clearance === 0) return true;
    if (this.costUnder(from.x, from.y) === Infinity) return false;
    const walls = footprint({ x: 0, y: 0 }, Math.max(this.width, this.height) + this.unitSize)
      .filter(({ x, y }) => this.getCost(x, y) === Infinity)
      .map((centre) => ({ centre, half: { x: 0.5 + clearance, y: 0.5 + clearance } }));
    const thinWalls = [...this.closedSteps.values()]
      .filter((step) => this.isThinWall(step.from, step.to))
      .map(({ from: a, to: b }) => ({
        centre: { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 },
        half: { x: clearance + (a.x === b.x ? 0.5 : 0), y: clearance + (a.y === b.y ? 0.5 : 0) },
      }));
    return footprint({ x: 0, y: 0 }, this.unitSize).every((part) =>
      [...walls, ...thinWalls].every(({ centre, half }) => !meetsBox(plus(from, part), plus(to, part), centre, half)),
    );
  }

  hasLineOfSight(from, to, options = {}) {
    if (isSame(from, to)) return true;
    const seen = this.seenBy(options, from, to);
    const isClear = seen.costUnder(from.x, from.y) < Infinity && seen.dearestOnLine(from, to, true) < Infinity;
    return isClear && seen.hasClearance(from, to, options.clearance);
  }

  isPathClear(path, options = {}) {
    const seen = this.seenBy(options, ...path.slice(0, 1));
    return path.slice(1).every((to, i) => {
      const from = path[i];
      if (to.viaLink) return seen.linkCost(from, to) < Infinity;
      if (isSame(from, to) || seen.stepCost(from, to) < Infinity) return true;
      return seen.dearestOnLine(from, to) < Infinity && seen.hasClearance(from, to, options.clearance);
    });
  }

  fieldOfView(from, radius, options = {}) {
    const seen = this.seenBy(options);
    const isWall = ({ x, y }) => seen.getCost(x, y) === Infinity;
    const near = this.cells().filter((cell) => distance(cell, from) <= radius);
    // As `hasLineOfSight`, without a copy of the map for each cell. A wall at the end of a line does not block it.
    const isSeen = (cell) => {
      const { entered, passes } = seen.line(from, cell, true);
      return passes && !entered.slice(0, -1).some(isWall);
    };
    const inSight = near.filter(isSeen);
    const touches = (floor, wall) =>
      distance(floor, wall) === 1
        ? seen.passesSide(floor, wall, true)
        : distance(floor, wall) < 2 && seen.passesCorner(floor, wall, "always", true);
    const floors = inSight.filter((cell) => !isWall(cell));
    return near.filter(
      (cell) => inSight.includes(cell) || (isWall(cell) && floors.some((floor) => touches(floor, cell))),
    );
  }
}
