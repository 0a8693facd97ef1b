// The stored form of the priority queues. docs/saving.md describes it.
import { ROOT } from "../../assembly/heap/constants";
import { checkBoolean, checkChoice, checkWhole, rejectNumber } from "../common/checks";
import { checkArray, readSaved } from "../common/saved";
import { type Entries, MAX_TRACKED_ID } from "./entries";
import { checkEntryCount, MAX_ID } from "./rows";

const VERSION = 1;

/** What a save of either queue holds. */
interface EntriesJSON {
  /** Of the format, not of the package. */
  version: number;
  /** Whether the least or the greatest priority leaves first. */
  order: "min" | "max";
  /** In the order that the heap stores them, which decides ties. */
  ids: number[];
  /** One for each id. JSON has no infinite number, so those are words. */
  priorities: (number | "Infinity" | "-Infinity")[];
}

/** What `PriorityQueue.toJSON` gives. It opens in every later version. */
export interface PriorityQueueJSON extends EntriesJSON {
  /** What kind of document this is. */
  format: "gamestruct/priority-queue";
  /** Whether a `pop` has left the heap's first place empty, so that the entries start at the second. */
  isRootVacant: boolean;
}

/** What `IndexedPriorityQueue.toJSON` gives. It opens in every later version. */
export interface IndexedPriorityQueueJSON extends EntriesJSON {
  /** What kind of document this is. */
  format: "gamestruct/indexed-priority-queue";
}

/** A save that has been checked, and copied. */
export interface SavedEntries {
  order: "min" | "max";
  ids: Uint32Array;
  priorities: Float64Array;
}

function writeEntries(entries: Entries): EntriesJSON {
  const json: EntriesJSON = { version: VERSION, order: entries.sign > 0 ? "min" : "max", ids: [], priorities: [] };
  const first = entries.isRootVacant ? ROOT + 1 : ROOT;
  for (let place = first; place < first + entries.length; place++) {
    const priority = entries.priorityAt(place);
    json.ids.push(entries.kernel.idAt(place));
    json.priorities.push(Number.isFinite(priority) ? priority : priority > 0 ? "Infinity" : "-Infinity");
  }
  return json;
}

export function writeQueue(entries: Entries): PriorityQueueJSON {
  return { format: "gamestruct/priority-queue", ...writeEntries(entries), isRootVacant: entries.isRootVacant };
}

export function writeIndexedQueue(entries: Entries): IndexedPriorityQueueJSON {
  return { format: "gamestruct/indexed-priority-queue", ...writeEntries(entries) };
}

function readPriority(priority: unknown, row: number): number {
  if (priority === "Infinity" || priority === "-Infinity") return Number(priority);
  if (typeof priority === "number" && !Number.isNaN(priority)) return priority;
  return rejectNumber(`json.priorities[${row}]`, priority, 'a number, "Infinity" or "-Infinity"');
}

function readEntries({ order, ids, priorities }: EntriesJSON, maxId: number): SavedEntries {
  checkChoice("json.order", order, ["min", "max"]);
  const { length } = checkArray("json.ids", ids);
  if (checkArray("json.priorities", priorities).length !== length) {
    rejectNumber("json.priorities.length", priorities.length, `${length}, as that of json.ids is`);
  }
  checkEntryCount(length);
  const saved = { order, ids: new Uint32Array(length), priorities: new Float64Array(length) };
  for (let row = 0; row < length; row++) {
    const id = ids[row];
    if (!(Number.isInteger(id) && id >= 0 && id <= maxId)) checkWhole(`json.ids[${row}]`, id, 0, maxId);
    saved.ids[row] = id;
    saved.priorities[row] = readPriority(priorities[row], row);
  }
  return saved;
}

export function readQueue(json: unknown): SavedEntries & { isRootVacant: boolean } {
  return readSaved("priority-queue", VERSION, json as PriorityQueueJSON, (saved) => {
    const entries = readEntries(saved, MAX_ID);
    const isRootVacant = checkBoolean("json.isRootVacant", saved.isRootVacant);
    return { ...entries, isRootVacant };
  });
}

export function readIndexedQueue(json: unknown): SavedEntries {
  return readSaved("indexed-priority-queue", VERSION, json as IndexedPriorityQueueJSON, (saved) => {
    const entries = readEntries(saved, MAX_TRACKED_ID);
    const sorted = entries.ids.slice().sort();
    const repeated = sorted.find((id, at) => id === sorted[at + 1]);
    if (repeated === undefined) return entries;
    throw new RangeError(`Expected json.ids to hold each id once, but it repeats ${repeated}.`);
  });
}
