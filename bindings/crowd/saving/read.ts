import { BLOCKER, HOPS, NOBODY } from "../../../assembly/crowd/constants";
import { checkBoolean, checkChoice, checkWhole, rejectNumber, rejectType, show } from "../../common/checks";
import { checkArray, checkRecord, readSaved } from "../../common/saved";
import type { Point } from "../../geometry/shapes";
import type { Ground } from "../ground/ground";
import { MAX_AGENTS } from "../kernel/store";
import { type AgentOptions, checkLength, readPoint, readTraits } from "../options";
import { Waypoint } from "../routes/waypoint";
import type { Simulation } from "../simulation";
import { setParty } from "../walkers/ranks";
import { NO_RANGE, Order, type Walker } from "../walkers/walker";
import {
  type CrowdJSON,
  type Field,
  flagNames,
  rowFields,
  VERSION,
  WALKER_SWITCHES,
  WAYPOINT_NUMBERS,
  walkerFields,
} from "./format";

const STATUSES = ["idle", "moving", "arrived", "unreachable"] as const;
const NEEDS = ["route", "rejoin", "detour", "refresh"] as const;
const MAX_SERIAL = 2 ** 39;
const HUGE = 1e40;
/** No map has this version. */
const EDITED = -1;

function unstored(value: unknown): number {
  return value === "Infinity" ? Infinity : (value as number);
}

/** One object of a save, which knows its name for the errors. */
class Entry {
  readonly name: string;
  readonly values: Record<string, unknown>;

  constructor(name: string, values: Record<string, unknown>) {
    this.name = name;
    this.values = checkRecord(name, values);
  }

  number([key, usual, least, most]: Field): number {
    const value = this.values[key] === undefined ? usual : unstored(this.values[key]);
    if (typeof value === "number" && value >= least && value <= most) return value;
    return rejectNumber(`${this.name}.${key}`, this.values[key], `a number from ${least} to ${most}`);
  }

  whole(key: string, least: number, most: number): number {
    return checkWhole(`${this.name}.${key}`, this.values[key] as number, least, most);
  }

  isOn(key: string): boolean {
    return this.values[key] !== undefined && checkBoolean(`${this.name}.${key}`, this.values[key] as boolean);
  }

  /** What it names by a place in a list. */
  pick<Item>(key: string, items: readonly (Item | undefined)[]): Item | undefined {
    if (this.values[key] === undefined) return undefined;
    return items[this.whole(key, 0, items.length - 1)] ?? this.reject(key, "the id of an agent");
  }

  reject(key: string, expected: string): never {
    return rejectType(`${this.name}.${key}`, this.values[key], expected);
  }
}

function entriesOf(name: string, list: Record<string, unknown>[]): Entry[] {
  return Array.from(checkArray(name, list), (values, index) => new Entry(`${name}[${index}]`, values));
}

function addAgent({ scene, roster }: Simulation, entry: Entry): Walker {
  const { values } = entry;
  const id = entry.whole("id", roster.walkers.length, MAX_AGENTS - 1);
  const costs =
    values.terrainCosts === undefined ? undefined : checkRecord("terrainCosts", values.terrainCosts as object);
  const terrainCosts = costs && Object.fromEntries(Object.entries(costs).map(([kind, cost]) => [kind, unstored(cost)]));
  const options = { ...values, terrainCosts, mass: unstored(values.mass), acceleration: unstored(values.acceleration) };
  const traits = readTraits(options as AgentOptions, scene.ground);
  roster.checkRoomFor(traits.radius);
  return roster.add(traits, id);
}

function readOrder(entry: Entry, walkers: readonly (Walker | undefined)[]): Order {
  const leader = entry.pick("leader", walkers);
  const goal = leader ? { x: 0, y: 0 } : readPoint(entry.name, entry.values as unknown as Point);
  const range =
    leader || entry.values.range !== undefined ? entry.number(["range", Number.NaN, 0, Infinity]) : NO_RANGE;
  const order = new Order(entry.whole("serial", 1, MAX_SERIAL), goal, leader, range);
  order.precedence = entry.whole("precedence", -MAX_SERIAL, MAX_SERIAL);
  order.isRepeated = entry.isOn("isRepeated");
  order.area = entry.number(["area", Number.NaN, 0, HUGE]);
  order.gatheredArea = entry.number(["gatheredArea", Number.NaN, -HUGE, HUGE]);
  return order;
}

function readWaypoints(entries: Entry[]): Waypoint[] {
  const waypoints: Waypoint[] = [];
  for (const entry of entries) {
    const [x, y] = ["x", "y"].map((key) => entry.number([key, Number.NaN, -HUGE, HUGE]));
    const point = entry.isOn("viaLink") ? { x, y, viaLink: true as const } : { x, y };
    const waypoint = new Waypoint(point, entry.pick("next", waypoints), entry.isOn("isFound"));
    for (const name of WAYPOINT_NUMBERS) waypoint[name] = entry.number([name, 0, -HUGE, HUGE]);
    waypoints.push(waypoint);
  }
  return waypoints;
}

function stateReader({ scene, orders }: Simulation, orderList: Order[], waypoints: Waypoint[]) {
  const { rows, tags } = scene.store;
  const [inRow, inWalker, flags] = [rowFields(), walkerFields(), Object.entries(flagNames())];
  return (walker: Walker, entry: Entry): void => {
    const { values, name } = entry;
    for (const [place, field] of inRow) rows[walker.row + place] = entry.number(field);
    for (const field of inWalker) walker[field[0]] = entry.number(field);
    for (const [key, flag] of flags) scene.mark(walker, flag, entry.isOn(key));
    for (const key of WALKER_SWITCHES) walker[key] = entry.isOn(key);
    tags[walker.tag + HOPS] = entry.number(["hops", 0, 0, MAX_AGENTS]);
    tags[walker.tag + BLOCKER] = entry.number(["blocker", NOBODY, NOBODY, MAX_AGENTS]);
    walker.status = checkChoice(`${name}.status`, values.status as "idle", STATUSES);
    if (values.need !== undefined) walker.need = checkChoice(`${name}.need`, values.need as "route", NEEDS);
    if (values.exit !== undefined) walker.exit = readPoint(`${name}.exit`, values.exit as Point);
    if (entry.isOn("isPlaced")) scene.placed.add(walker);
    walker.waypoint = entry.pick("waypoint", waypoints);
    const order = entry.pick("order", orderList);
    if (order) orders.enlist(walker, order);
    setParty(scene, walker);

    const needsWaypoint =
      walker.isResting || entry.isOn("gathered") || (order && walker.need !== "route" && !entry.isOn("escaping"));
    if (needsWaypoint && !walker.waypoint) entry.reject("waypoint", "there, for an agent with a route");
    const needsOrder = walker.waypoint || walker.need !== "nothing";
    if ((needsOrder && !order) || order?.leader === walker) entry.reject("order", "one that this agent can have");
  };
}

function readPlanner(simulation: Simulation, entry: Entry): void {
  const { scene, planner, roster } = simulation;
  for (const id of checkArray(`${entry.name}.queue`, entry.values.queue as number[])) {
    const walker = typeof id === "number" ? roster.walkers[id] : undefined;
    if (!walker || walker.need === "nothing") rejectType(`each of ${entry.name}.queue`, id, "an agent with a need");
    (walker.need === "refresh" ? scene.patient : scene.urgent).add(walker);
  }
  const waiting = roster.walkers.filter((walker) => walker && walker.need !== "nothing");
  if (waiting.length !== scene.urgent.size + scene.patient.size) entry.reject("queue", "all agents with a need");
  planner.urgentCredit = entry.number(["urgentCredit", Number.NaN, -HUGE, HUGE]);
  planner.patientCredit = entry.number(["patientCredit", Number.NaN, -HUGE, HUGE]);
  for (const kind of checkArray(`${entry.name}.searchedKinds`, (entry.values.searchedKinds ?? []) as unknown[])) {
    planner.router.searchedKinds.add(
      typeof kind === "string" ? kind : entry.reject("searchedKinds", "an array of text"),
    );
  }
  planner.router.warmUpShares = Math.floor(entry.number(["warmUpShares", 0, 0, HUGE]));
  scene.serial = entry.whole("serial", 0, MAX_SERIAL);
  scene.hasLostPost = entry.isOn("hasLostPost");
  if (entry.isOn("isMapEdited")) simulation.mapVersion = EDITED;
}

/** Checks that it is a save for this ground, and returns its `cellSize`. */
export function readHeader(json: CrowdJSON, { description, grain }: Ground): number | undefined {
  const map = readSaved("crowd", VERSION, json, ({ map }) =>
    typeof map === "string" ? map : rejectType("json.map", map, "text"),
  );
  if (map !== description) {
    throw new RangeError(`Expected map to be ${show(map)}, as when this crowd was saved, but it is ${description}.`);
  }
  return readSaved("crowd", VERSION, json, ({ cellSize }) =>
    grain > 0 ? checkLength("json.cellSize", cellSize as number) : undefined,
  );
}

/** Fills a simulation that is new. */
export function restore(simulation: Simulation, json: CrowdJSON): void {
  readSaved("crowd", VERSION, json, () => {
    const agents = entriesOf("json.agents", json.agents);
    const walkers = agents.map((entry) => addAgent(simulation, entry));
    const orders = entriesOf("json.orders", json.orders).map((entry) => readOrder(entry, simulation.roster.walkers));
    const readState = stateReader(simulation, orders, readWaypoints(entriesOf("json.waypoints", json.waypoints)));
    for (const [index, walker] of walkers.entries()) readState(walker, agents[index]);
    readPlanner(simulation, new Entry("json.planner", json.planner));
  });
}
