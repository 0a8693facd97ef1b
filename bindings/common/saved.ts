// What the stored formats have in common: a name, a version, and errors that say "damaged".
import { checkWhole, rejectType, show } from "./checks";

export function checkRecord<R>(name: string, value: R): R {
  const isRecord = typeof value === "object" && value !== null && !Array.isArray(value);
  return isRecord ? value : rejectType(name, value, "an object");
}

export function checkArray<A>(name: string, value: A): A {
  return Array.isArray(value) ? value : rejectType(name, value, "an array");
}

/**
 * Checks that `json` has the format "gamestruct/" + `name` and a version up to `latest`, and then has `read` check and
 * copy the rest.
 */
export function readSaved<Saved extends { format: string; version: number }, Result>(
  name: string,
  latest: number,
  json: Saved,
  read: (json: Saved) => Result,
): Result {
  const kind = name.replaceAll("-", " ");
  if (typeof json === "string") rejectType("json", json, "an object, as JSON.parse gives");
  const { format, version } = checkRecord("json", json);
  if (format !== `gamestruct/${name}`) {
    throw new TypeError(
      `This is not a saved ${kind}, or it is damaged: its format is ${show(format)}, not "gamestruct/${name}".`,
    );
  }
  if (Number.isInteger(version) && version > latest) {
    throw new RangeError(
      `This ${kind} was saved by a later version of gamestruct: its format's version is ${version}, not ${latest}.`,
    );
  }
  try {
    checkWhole("json.version", version, 1, latest);
    return read(json);
  } catch (error) {
    if (!(error instanceof TypeError || error instanceof RangeError)) throw error;
    throw new (error instanceof TypeError ? TypeError : RangeError)(`The saved ${kind} is damaged. ${error.message}`);
  }
}
