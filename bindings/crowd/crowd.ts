import { X, Y } from "../../assembly/crowd/constants";
import type { Backend, BackendOptions } from "../backend/choice";
import { Disposer, throwDisposed } from "../backend/disposable";
import { checkFinite, checkLimit, checkObject, checkSize, rejectType } from "../common/checks";
import { checkOptions } from "../common/options";
import type { Point } from "../geometry/shapes";
import type { Grid } from "../grid/grid";
import { type Agent, AgentHandle } from "./agent";
import type { CrowdMesh } from "./ground/mesh-ground";
import { chooseKernel } from "./kernel/choose";
import { type AgentOptions, type CrowdOptions, type MoveToOptions, readGround, readPoint, readTraits } from "./options";
import type { CrowdJSON } from "./saving/format";
import { readHeader, restore } from "./saving/read";
import { writeJSON } from "./saving/write";
import { Simulation } from "./simulation";
import { NO_RANGE, type Walker } from "./walkers/walker";

const DEFAULTS = {};
const MAX_SECONDS = 1;

/** What `Crowd.columns` gives. Row i is agent i, and the row of a free id is all 0. */
export interface CrowdColumns {
  /** The ids that are in use, in rising order. */
  ids: Uint32Array;
  /** Of the centres. */
  x: Float64Array;
  /** Of the centres. */
  y: Float64Array;
  /** Of the bodies. */
  radius: Float64Array;
}

/**
 * Walks round bodies to where they are sent, past walls and each other. Positions are in the game's own units.
 *
 * @example
 * const crowd = new Crowd(grid, { cellSize: 16 });
 * const knight = crowd.add({ x: 24, y: 24, radius: 6, speed: 80 });
 * crowd.moveTo(knight, { x: 200, y: 120 });
 * crowd.step(1 / 60); // each frame
 */
export class Crowd extends Disposer implements Iterable<Agent> {
  /** What runs this crowd's steps. */
  readonly backend: Backend;
  /** By id. */
  readonly #agents: (AgentHandle | undefined)[] = [];
  #live: Simulation | undefined;

  /** With no map the ground is open and endless. The map's edits are seen at the next step. */
  constructor(map?: Grid | CrowdMesh, options: CrowdOptions = DEFAULTS) {
    super();
    const ground = readGround(map, checkOptions("new Crowd", options).cellSize);
    const [backend, Kernel] = chooseKernel(options.backend);
    this.backend = backend;
    this.#live = new Simulation(Kernel, ground);
  }

  /**
   * The crowd that `toJSON` saved, on the map as it was then. It throws if `json` is damaged, or is for another kind or
   * size of map.
   */
  static fromJSON(json: unknown, map?: Grid | CrowdMesh, options: BackendOptions = DEFAULTS): Crowd {
    const { backend } = checkOptions("Crowd.fromJSON", options);
    const cellSize = readHeader(json as CrowdJSON, readGround(map, undefined));
    const crowd = new Crowd(map, { cellSize, backend });
    restore(crowd.#simulation, json as CrowdJSON);
    for (const walker of crowd.#simulation.roster.walkers) if (walker) crowd.#adopt(walker);
    return crowd;
  }

  /** How many agents it has: at most 1,048,576. */
  get size(): number {
    return this.#simulation.roster.size;
  }

  /** An idle agent. If it is in a wall it walks out, and if it is on others they part. */
  add(options: AgentOptions): Agent {
    const traits = readTraits(checkOptions("Crowd.add", options), this.#simulation.scene.ground);
    return this.#adopt(this.#simulation.open().add(traits));
  }

  /** Whether it was in the crowd. Those that followed it stop. */
  remove(agent: Agent): boolean {
    const simulation = this.#simulation;
    if (!(agent instanceof AgentHandle) || this.#agents[agent.id] !== agent) return false;
    AgentHandle.detach(agent, simulation.open().scene.store.rows);
    simulation.remove(this.#walkerOf("agent", agent));
    this.#agents[agent.id] = undefined;
    this.#agents.length = simulation.roster.walkers.length;
    return true;
  }

  /** The agent with this id, if there is one. */
  get(id: number): Agent | undefined {
    return this.#simulation && typeof id === "number" ? this.#agents[id] : undefined;
  }

  /**
   * Several agents travel as a group and gather round the goal. An agent as the goal is followed; if it is in the group,
   * it keeps its own order.
   */
  moveTo(agents: Agent | Iterable<Agent>, goal: Point | Agent, options: MoveToOptions = DEFAULTS): void {
    const { range } = checkOptions("Crowd.moveTo", options);
    const walkers = this.#walkersOf(agents);
    const target = goal instanceof AgentHandle ? this.#walkerOf("goal", goal) : readPoint("goal", goal);
    if (agents === goal)
      throw new RangeError(`Expected goal to be another agent, but it is agent ${walkers[0].id} itself.`);
    const least = goal instanceof AgentHandle ? 0 : NO_RANGE;
    const checkedRange = range === undefined ? least : checkLimit("range", range) + 0;
    const group = walkers.filter((walker) => walker !== target);
    this.#simulation.open().orders.give(group, target, checkedRange);
  }

  /** The velocity that it wants until told otherwise, cut to its speed: for a player, or a pathfinder of the game's own. */
  steer(agent: Agent, vx: number, vy: number): void {
    const walker = this.#walkerOf("agent", agent);
    this.#simulation.open().orders.steer(walker, checkFinite("vx", vx) + 0, checkFinite("vy", vy) + 0);
  }

  /** Ends their orders, and makes them idle. */
  stop(agents: Agent | Iterable<Agent>): void {
    const walkers = this.#walkersOf(agents);
    const { orders } = this.#simulation.open();
    for (const walker of walkers) orders.steer(walker, 0, 0);
  }

  /** Puts it there at once. It keeps its order. */
  place(agent: Agent, at: Point): void {
    const walker = this.#walkerOf("agent", agent);
    const point = readPoint("at", at);
    this.#simulation.open().place(walker, point);
  }

  /**
   * Returns those whose status became "arrived" or "unreachable", in order of id. A long step is safe; one over a second
   * counts as one.
   */
  step(seconds: number): Agent[] {
    const simulation = this.#simulation;
    if (checkSize("seconds", seconds) > 0) simulation.step(Math.min(seconds, MAX_SECONDS));
    const { finished } = simulation.scene;
    if (finished.size === 0) return [];
    const agents = Array.from(finished, ({ id }) => this.#agents[id] as Agent);
    finished.clear();
    return agents.sort((a, b) => a.id - b.id);
  }

  /** Copies, as `PackedQuadtree.updateAll(columns, { ids })` takes them; also for drawing. */
  columns(): CrowdColumns {
    const { roster, scene } = this.#simulation;
    const { rows } = scene.store.open();
    const ids = new Uint32Array(roster.size);
    const [x, y, radius] = [0, 1, 2].map(() => new Float64Array(roster.walkers.length));
    let count = 0;
    for (const walker of roster.walkers) {
      if (!walker) continue;
      ids[count++] = walker.id;
      x[walker.id] = rows[walker.row + X];
      y[walker.id] = rows[walker.row + Y];
      radius[walker.id] = walker.radius;
    }
    return { ids, x, y, radius };
  }

  /** Everything that can affect a later step, in plain JSON values, but not the map. `JSON.stringify` calls it. */
  toJSON(): CrowdJSON {
    return writeJSON(this.#simulation);
  }

  /** The agents that it has now, in order of id. It may be changed meanwhile, and those that are removed are skipped. */
  *[Symbol.iterator](): Iterator<Agent> {
    for (const agent of this.#simulation && this.#agents.slice()) {
      if (agent && this.#agents[agent.id] === agent) yield agent;
    }
  }

  /** Frees the memory early, which is never required. Its agents keep their last values, and the map is left alone. */
  dispose(): void {
    const store = this.#live?.scene.store;
    if (!store) return;
    const { rows } = store.open();
    for (const agent of this.#agents) if (agent) AgentHandle.detach(agent, rows);
    this.#agents.length = 0;
    store.kernel.free();
    this.#live = undefined;
  }

  get #simulation(): Simulation {
    return this.#live ?? throwDisposed("Crowd");
  }

  #adopt(walker: Walker): Agent {
    const agent = new AgentHandle(this.#simulation, walker);
    while (this.#agents.length < walker.id) this.#agents.push(undefined);
    this.#agents[walker.id] = agent;
    return agent;
  }

  #walkerOf(name: string, agent: Agent): Walker {
    const { walkers } = this.#simulation.roster;
    if (!(agent instanceof AgentHandle)) return rejectType(name, agent, "an agent, as add returns");
    if (this.#agents[agent.id] === agent) return walkers[agent.id] as Walker;
    throw new RangeError(
      `Expected ${name} to be in this crowd, but it is agent ${agent.id} of another crowd, or has been removed.`,
    );
  }

  #walkersOf(agents: Agent | Iterable<Agent>): Walker[] {
    if (!(Symbol.iterator in checkObject("agents", agents))) return [this.#walkerOf("agents", agents as Agent)];
    // All are taken first, in case the iterable itself removes any.
    return [...new Set(agents as Iterable<Agent>)].map((agent) => this.#walkerOf("each of agents", agent));
  }
}
