// The stored form of a graph. docs/saving.md describes it.
import { checkFinite, checkSize, checkWhole, rejectNumber, rejectType } from "../common/checks";
import { checkArray, checkRecord, readSaved } from "../common/saved";
import { NONE } from "./network";
import { ABSENT, GraphStore } from "./store";

const VERSION = 1;
/** Half of the integers that a number holds exactly, so that a loaded graph cannot run out of ids. */
const MAX_NEXT_ID = 2 ** 52;

/** What `Graph.toJSON` gives. It opens in every later version. */
export interface GraphJSON<T = unknown> {
  /** What kind of document this is. */
  format: "gamestruct/graph";
  /** Of the format, not of the package. */
  version: number;
  /** The id that the next new node gets. */
  nextId: number;
  /** By rising id. Arcs are in the order added. */
  nodes: { id: number; data: T; position: [x: number, y: number] | null; arcs: [to: number, weight: number][] }[];
}

export function writeJSON<T>(store: GraphStore<T>): GraphJSON<T> {
  const nodes: GraphJSON<T>["nodes"] = [];
  for (const [index, id] of store.ids.entries()) {
    if (!store.isHeld[index]) continue;
    const { x, y } = store.positionOf(index);
    nodes.push({
      id,
      data: store.data[index] as T,
      position: store.network.hasPosition(index) ? [x, y] : null,
      arcs: store.arcsFrom(index).map(({ to, weight }) => [to, weight]),
    });
  }
  return { format: "gamestruct/graph", version: VERSION, nextId: store.nextId, nodes };
}

function checkPair(name: string, value: [number, number]): [number, number] {
  return Array.isArray(value) && value.length === 2 ? value : rejectType(name, value, "an array of two numbers");
}

function readArcs(store: GraphStore<unknown>, from: number, arcs: [number, number][]): void {
  const name = `json.nodes[${from}].arcs`;
  for (const [place, arc] of checkArray(name, arcs).entries()) {
    const [id, weight] = checkPair(`${name}[${place}]`, arc);
    const to = store.indexOf(id);
    if (to === ABSENT) rejectNumber(`${name}[${place}][0]`, id, "the id of a node");
    if (store.network.find(from, to) !== NONE) rejectNumber(`${name}[${place}][0]`, id, "unlike the targets before it");
    store.connect(from, to, checkSize(`${name}[${place}][1]`, weight));
  }
}

function readContents<T>({ nextId, nodes }: GraphJSON<T>): GraphStore<T> {
  checkWhole("json.nextId", nextId, 0, MAX_NEXT_ID);
  const store = new GraphStore<T>();
  const arcLists = Array.from(checkArray("json.nodes", nodes), (node, index) => {
    const name = `json.nodes[${index}]`;
    const { id, data, position, arcs } = checkRecord(name, node);
    if (!(Number.isInteger(id) && id >= store.nextId && id < nextId)) {
      rejectNumber(`${name}.id`, id, "a whole number above the ids before it, and below json.nextId");
    }
    const pair = position === null ? undefined : checkPair(`${name}.position`, position);
    const point = pair && {
      x: checkFinite(`${name}.position[0]`, pair[0]),
      y: checkFinite(`${name}.position[1]`, pair[1]),
    };
    store.addNode(id + 0, data, point); // Adding 0 turns -0 into 0.
    return arcs;
  });
  store.nextId = nextId + 0;
  for (const [from, arcs] of arcLists.entries()) readArcs(store, from, arcs);
  return store;
}

export function readJSON<T>(json: GraphJSON<T>): GraphStore<T> {
  return readSaved("graph", VERSION, json, readContents);
}
