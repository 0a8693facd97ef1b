// Refuses an option that a call would ignore, and says what was probably meant.
import { checkObject, rejectType, show } from "./checks";
import { type CallOptions, makeOptionTable } from "./option-table";

type OptionTable = ReturnType<typeof makeOptionTable>;
export type Call = keyof OptionTable;
/** Fails the type check where a type has an option that the table lacks. */
type Listed<Options, C extends Call> = Record<Exclude<keyof Options, OptionTable[C]["names"][number]>, undefined>;

/** Two names are alike when they have this share of their pairs of letters in common. */
const MIN_LIKENESS = 0.4;

const acceptedByCall = /* @__PURE__ */ new Map<Call, Set<string>>();

/** Checks the names of the options, and leaves their values to the caller. One that is undefined counts as left out. */
export function checkOptions<C extends Call, Options extends object>(
  call: C,
  options: Options & Partial<Listed<Options, C>>,
): Options {
  // An array's own `filter`, `keys` and the like would be taken for options, and a Map's entries would not be seen.
  if (Array.isArray(checkObject("options", options)) || options instanceof Map) {
    rejectType("options", options, "a plain object of options");
  }
  let accepted: Set<string> | undefined;
  for (const name in options) {
    accepted ??= acceptedByCall.get(call) ?? listAccepted(call);
    if (!accepted.has(name) && options[name as keyof Options] !== undefined) {
      rejectOption(call, name, options[name as keyof Options]);
    }
  }
  return options;
}

function listAccepted(call: Call): Set<string> {
  const table = makeOptionTable();
  const own: CallOptions = table[call];
  const queries: CallOptions[] = Object.values(table).filter(({ family, isQuery }) => isQuery && family === own.family);
  const accepted = new Set(own.isQuery ? queries.flatMap(({ names }) => names) : own.names);
  acceptedByCall.set(call, accepted);
  return accepted;
}

function rejectOption(call: Call, name: string, value: unknown): never {
  const problem = `Expected the options of ${call} not to include ${name}, but it is ${show(value)}.`;
  // Every save has a format, which has nothing to do with the option of that name.
  const isSave = name === "format" && typeof value === "string" && value.startsWith("gamestruct/");
  const advice = isSave ? "They are a save, which opens with the fromJSON of its class." : adviceFor(call, name);
  throw new TypeError(`${problem} ${advice}`);
}

function adviceFor(call: Call, name: string): string {
  const table: Record<string, CallOptions> = makeOptionTable();
  const own = table[call];
  const related = Object.keys(table).filter((other) => table[other].family === own.family);
  const takers = (option: string, calls: string[]): string =>
    calls.filter((other) => table[other].names.includes(option)).join(", ");

  const known = [...own.names, ...related.flatMap((other) => table[other].names)];
  const nearest = known.reduce((best, other) => (likeness(name, other) > likeness(name, best) ? other : best));
  if (nearest === name) return `It is an option of ${takers(name, related)}.`;
  const elsewhere = takers(name, Object.keys(table));
  const listing = `${elsewhere && `It is an option of ${elsewhere}. `}The options here are ${own.names.join(", ")}.`;
  if (elsewhere || likeness(name, nearest) < MIN_LIKENESS) return listing;
  if (own.names.includes(nearest)) return `Did you mean ${nearest}?`;
  return `Did you mean ${nearest}, an option of ${takers(nearest, related)}?`;
}

/** Dice's coefficient, from 0 to 1. Unlike a count of edits, it finds `static` in `isStatic`. */
function likeness(a: string, b: string): number {
  const pairsOf = (word: string): string[] =>
    Array.from(`^${word}`, (letter, at) => (letter + (word[at] ?? "$")).toLowerCase());
  const [ours, theirs] = [pairsOf(a), pairsOf(b)];
  return (2 * ours.filter((pair) => theirs.includes(pair)).length) / (ours.length + theirs.length);
}
