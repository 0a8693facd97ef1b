import { ACCELERATION, BLOCKER, HOPS, MASS, NOBODY, SPEED } from "../../../assembly/crowd/constants";
import type { Waypoint } from "../routes/waypoint";
import type { Simulation } from "../simulation";
import type { Scene } from "../walkers/scene";
import { NO_RANGE, type Order, type Walker } from "../walkers/walker";
import {
  type CrowdJSON,
  flagNames,
  rowFields,
  type Stored,
  VERSION,
  WALKER_SWITCHES,
  WAYPOINT_NUMBERS,
  walkerFields,
} from "./format";

type Entry = Record<string, unknown>;

/** Adding 0 turns -0 into 0, as JSON's text would. No step tells them apart. */
function stored(value: number): Stored {
  return value === Infinity ? "Infinity" : value + 0;
}

function writeOrder({ serial, precedence, x, y, leader, range, area, gatheredArea, isRepeated }: Order): Entry {
  const goal = leader ? { leader: leader.id } : { x, y };
  return {
    ...goal,
    ...(range !== NO_RANGE && { range: stored(range) }),
    serial,
    precedence,
    area,
    gatheredArea,
    isRepeated,
  };
}

function writeWaypoint(waypoint: Waypoint, places: Map<Waypoint, number>): Entry {
  const entry: Entry = { x: stored(waypoint.x), y: stored(waypoint.y), isFound: waypoint.isFound };
  if (waypoint.viaLink) entry.viaLink = true;
  if (waypoint.next) entry.next = places.get(waypoint.next);
  for (const name of WAYPOINT_NUMBERS) if (waypoint[name] !== 0) entry[name] = waypoint[name];
  return entry;
}

/** Lists the waypoints of a route that are not yet listed, last first. Returns the place of its first. */
function listRoute(route: Waypoint, places: Map<Waypoint, number>): number {
  const unlisted: Waypoint[] = [];
  for (let next: Waypoint | undefined = route; next && !places.has(next); next = next.next) unlisted.push(next);
  for (const waypoint of unlisted.reverse()) places.set(waypoint, places.size);
  return places.get(route) as number;
}

function agentWriter(scene: Scene): (walker: Walker) => Entry {
  const { rows, tags } = scene.store.open();
  const [inRow, inWalker, flags] = [rowFields(), walkerFields(), Object.entries(flagNames())];
  return (walker) => {
    const { id, row, radius, status, terrain, need, exit } = walker;
    const { x, y } = scene.placeOf(walker);
    const entry: Entry = { id, x: stored(x), y: stored(y), radius, speed: rows[row + SPEED], status };
    entry.mass = stored(rows[row + MASS]);
    entry.acceleration = stored(rows[row + ACCELERATION]);
    if (terrain.table.length > 0) {
      entry.terrainCosts = Object.fromEntries(
        Object.entries(terrain.costs).map(([kind, cost]) => [kind, stored(cost)]),
      );
    }
    for (const [place, [name, usual]] of inRow)
      if (rows[row + place] !== usual) entry[name] = stored(rows[row + place]);
    for (const [name, usual] of inWalker) if (walker[name] !== usual) entry[name] = stored(walker[name]);
    for (const [name, flag] of flags) if (scene.has(walker, flag)) entry[name] = true;
    for (const name of WALKER_SWITCHES) if (walker[name]) entry[name] = true;
    if (tags[walker.tag + HOPS] > 0) entry.hops = tags[walker.tag + HOPS];
    if (tags[walker.tag + BLOCKER] !== NOBODY) entry.blocker = tags[walker.tag + BLOCKER];
    if (need !== "nothing") entry.need = need;
    if (exit) entry.exit = { x: stored(exit.x), y: stored(exit.y) };
    if (scene.placed.has(walker)) entry.isPlaced = true;
    return entry;
  };
}

export function writeJSON({ scene, roster, planner, mapVersion }: Simulation): CrowdJSON {
  const { ground } = scene;
  const writeAgent = agentWriter(scene);
  const orders = new Map<Order, number>();
  const waypoints = new Map<Waypoint, number>();
  const agents: Entry[] = [];
  for (const walker of roster.walkers) {
    if (!walker) continue;
    const entry = writeAgent(walker);
    if (walker.order && !orders.has(walker.order)) orders.set(walker.order, orders.size);
    if (walker.order) entry.order = orders.get(walker.order);
    if (walker.waypoint) entry.waypoint = listRoute(walker.waypoint, waypoints);
    agents.push(entry);
  }
  return {
    format: "gamestruct/crowd",
    version: VERSION,
    map: ground.description,
    ...(ground.grain > 0 && { cellSize: ground.grain }),
    agents,
    orders: Array.from(orders.keys(), writeOrder),
    waypoints: Array.from(waypoints.keys(), (waypoint) => writeWaypoint(waypoint, waypoints)),
    planner: {
      queue: [...scene.urgent, ...scene.patient].map(({ id }) => id),
      urgentCredit: stored(planner.urgentCredit),
      patientCredit: stored(planner.patientCredit),
      searchedKinds: [...planner.router.searchedKinds],
      warmUpShares: planner.router.warmUpShares,
      serial: scene.serial,
      isMapEdited: mapVersion !== ground.version,
      hasLostPost: scene.hasLostPost,
    },
  };
}
