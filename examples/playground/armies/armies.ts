import { type Agent, type Backend, Crowd, type Grid, type Point, penetration, type Rect } from "gamestruct";
import { BRIDGE, FOREST, GRASS, MOUNTAIN, makeLand, ROAD, riverAt, WATER } from "./land";

const NEVER = Number.POSITIVE_INFINITY;
const WHEELS_AND_HOOVES = { [FOREST]: 4, [WATER]: NEVER, [MOUNTAIN]: NEVER, [ROAD]: 0.5, [BRIDGE]: 0.5 };

/** Sizes are in cells, and speeds in cells a second. Ground that is left out of `terrainCosts` costs 1. */
export const KINDS = {
  infantry: { radius: 0.38, speed: 5, terrainCosts: { [FOREST]: 1.5, [WATER]: NEVER, [MOUNTAIN]: 4 } },
  cavalry: { radius: 0.5, speed: 8, terrainCosts: WHEELS_AND_HOOVES },
  catapults: { radius: 0.9, speed: 4, terrainCosts: WHEELS_AND_HOOVES },
  boats: { radius: 0.7, speed: 6, terrainCosts: { [GRASS]: NEVER, [FOREST]: NEVER, [MOUNTAIN]: NEVER, [ROAD]: NEVER } },
};
export type Kind = keyof typeof KINDS;

export interface Unit {
  readonly kind: Kind;
  agent: Agent;
  /** Of its last order. */
  goal?: Point;
}

/** Four kinds of unit in one crowd. Each has its own size, speed, and table of what the ground costs. */
export class Armies {
  readonly grid: Grid;
  readonly units: Unit[] = [];
  crowd: Crowd;
  selected: Unit[];

  constructor(backend: Backend) {
    this.grid = makeLand(backend);
    this.crowd = new Crowd(this.grid, { backend });
    this.#muster("infantry", { x: 4, y: 37 }, 12, 10);
    this.#muster("cavalry", { x: 26, y: 34 }, 8, 5);
    this.#muster("catapults", { x: 46, y: 38 }, 3, 2);
    this.selected = [...this.units];
    for (let i = 0; i < 12; i++) this.#enlist("boats", riverAt(28 + 2 * i));
  }

  setBackend(backend: Backend): void {
    this.crowd = Crowd.fromJSON(this.crowd.toJSON(), this.grid, { backend });
    for (const unit of this.units) unit.agent = this.crowd.get(unit.agent.id) as Agent;
  }

  select(box: Rect): void {
    this.selected = this.units.filter(({ agent }) => penetration(agent, box));
  }

  /** The selected units gather round the goal, or as near as each can get, and stay there. */
  order(goal: Point): void {
    const agents = this.selected.map(({ agent }) => agent);
    this.crowd.moveTo(agents, goal);
    for (const unit of this.selected) unit.goal = goal;
  }

  #muster(kind: Kind, corner: Point, files: number, ranks: number): void {
    const spacing = 2.4 * KINDS[kind].radius;
    for (let i = 0; i < files * ranks; i++) {
      this.#enlist(kind, { x: corner.x + spacing * (i % files), y: corner.y + spacing * Math.floor(i / files) });
    }
  }

  #enlist(kind: Kind, place: Point): void {
    this.units.push({ kind, agent: this.crowd.add({ ...place, ...KINDS[kind] }) });
  }
}
