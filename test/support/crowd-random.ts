// Seeded games: mazes, doors and clutter, with mixed agents and steps, and walls that come and go.
import { seededRandom, shuffledIds } from "../../bench/support/random";
import { CELL, rect, wallWithGaps } from "./crowd-scenes";
import { distance, Trial } from "./crowd-trial";

const WIDTH = 368;
const HEIGHT = 248;
const STEPS = [1 / 240, 1 / 60, 1 / 60, 1 / 30, 1 / 8, 1];

/** Rooms of 60 with walls of 8, joined as a tree by doors of `door`. */
function maze(random, door) {
  const [columns, rows] = [6, 4];
  const sets = Array.from({ length: columns * rows }, (_, room) => room);
  const setOf = (room) => (sets[room] === room ? room : setOf(sets[room]));
  return [...shuffledIds(2 * columns * rows, random)].flatMap((edge) => {
    const [room, isDown] = [edge >> 1, edge & 1];
    const [column, row] = [room % columns, Math.floor(room / columns)];
    if (isDown ? row === rows - 1 : column === columns - 1) return [];
    const other = room + (isDown ? columns : 1);
    const gap = setOf(room) === setOf(other) ? 0 : door;
    sets[setOf(room)] = setOf(other);
    const parts = gap
      ? [
          [0, 20],
          [20 + gap, 48 - gap],
        ]
      : [[0, 68]];
    const [x, y] = [60 * column, 60 * row];
    return parts.map(([from, length]) =>
      isDown ? rect(x + from, y + 60, length, 8) : rect(x + 60, y + from, 8, length),
    );
  });
}

export class RandomGame {
  constructor(seed, backend, makeRoom) {
    this.random = seededRandom(seed);
    this.largest = this.pick([3, 5, 5, 8]);
    // Wide enough for the largest, and often for no more.
    const door = CELL * (Math.ceil((2 * this.largest) / CELL) + this.pick([0, 0, 1, 3]));
    const layouts = {
      maze: () => maze(this.random, door),
      door: () => wallWithGaps(160, this.pick([4, 8, 60]), HEIGHT, [100, door]),
      open: () => [],
    };
    this.layout = this.pick(["maze", "maze", "door", "door", "open"]);
    this.room = makeRoom(WIDTH, HEIGHT, layouts[this.layout]());
    this.trial = new Trial(backend, this.room);
    this.seconds = this.pick(STEPS);
    this.crates = [];
    this.goals = new Map();
  }

  pick(choices) {
    return choices[Math.floor(this.random() * choices.length)];
  }

  anywhere() {
    return { x: this.random() * WIDTH, y: this.random() * HEIGHT };
  }

  openPlace() {
    for (;;) {
      const place = this.anywhere();
      if (this.room.gapAt(place) >= this.largest + CELL) return place;
    }
  }

  addGroup(count) {
    const centre = this.openPlace();
    const isMixed = this.random() < 0.6;
    const acceleration = this.pick([undefined, undefined, undefined, 400]);
    return Array.from({ length: count }, () => {
      const place = [0, 1, 2, 3]
        .map(() => this.openPlace())
        .sort((a, b) => distance(a, centre) - distance(b, centre))[0];
      const radius = isMixed ? this.largest * this.pick([0.3, 0.6, 1]) : this.largest;
      return this.trial.add({ ...place, radius, speed: isMixed ? 40 + 50 * this.random() : 60, acceleration });
    });
  }

  send(agents) {
    const isTogether = this.random() < 0.6;
    const shared = this.openPlace();
    for (const agent of agents) this.goals.set(agent, isTogether ? shared : this.openPlace());
    if (isTogether) this.trial.crowd.moveTo(agents, shared);
    else for (const agent of agents) this.trial.crowd.moveTo(agent, this.goals.get(agent));
  }

  /** Builds a crate anywhere, on agents too, or razes the oldest. */
  edit() {
    if (this.crates.length > 2 * this.random()) this.room.raze(this.crates.shift());
    else {
      const cells = (most) => CELL * Math.floor(this.random() * most);
      this.crates.push(rect(cells(80), cells(50), CELL + cells(10), CELL + cells(10)));
      this.room.build(this.crates.at(-1));
    }
    this.trial.disturb();
  }

  /** Sends a few groups about, among edits. In the end the crates are gone, so every goal can be reached. */
  play() {
    for (let group = this.pick([2, 3, 4]); group > 0; group--) this.send(this.addGroup(this.pick([1, 4, 10, 16])));
    this.addGroup(this.pick([0, 8]));
    for (let round = this.pick([0, 6]); round > 0; round--) {
      this.trial.run(Math.ceil(0.5 / this.seconds), this.seconds);
      this.edit();
    }
    for (const crate of this.crates.splice(0)) this.room.raze(crate);
    this.trial.disturb();
  }
}
