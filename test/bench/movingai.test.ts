import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { parseMap, parseScenario } from "../../bench/support/movingai";
import { dataPath, describeWithData } from "../support/data";

const MAP = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";
const SCENARIO = "version 1\n0\ta.map\t4\t2\t0\t0\t2\t0\t2\n0\ta.map\t4\t2\t0\t0\t3\t1\t0\n";
const map = parseMap(MAP, "a.map");
const queriesOf = (...rows) => parseScenario(["version 1", ...rows].join("\n"), "a.scen", map);

describe("Moving AI files", () => {
  it("reads every kind of tile", () => {
    expect(map).toEqual({ width: 4, height: 2, walls: Uint8Array.of(0, 0, 0, 1, 1, 1, 1, 0) });
  });

  it("takes a length of 0 as unreachable, unless the start is the goal", () => {
    const queries = queriesOf("0 a 4 2 0 0 2 0 2", "0 a 4 2 0 0 3 1 0", "0 a 4 2 1 0 1 0 0");
    expect(queries.map(({ length }) => length)).toEqual([2, Infinity, 0]);
    expect(queries[0]).toMatchObject({ start: { x: 0, y: 0 }, goal: { x: 2, y: 0 } });
  });

  it.each([
    [["2.83", "3"], 0.006],
    [["2.82843", "3"], 3e-5],
    [["2", "3"], 3e-5],
  ])("takes the tolerance from the digits of the whole file: %j", (lengths, tolerance) => {
    const queries = queriesOf(...lengths.map((length) => `0 a 4 2 0 0 2 0 ${length}`));
    expect(queries[1].tolerance).toBeCloseTo(tolerance, 10);
  });

  it.each([
    ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
    ["CR", (text) => text.replaceAll("\n", "\r")],
    ["a byte order mark", (text) => `\uFEFF${text}`],
    ["blank lines and indentation", (text) => `\n${text.replaceAll("\n", " \n\n  ")}`],
    ["no last newline", (text) => text.trimEnd()],
    ["capitals", (text) => text.toUpperCase()],
    ["small letters", (text) => text.toLowerCase()],
    ["spaces for tabs, and in the map's name", (text) => text.replaceAll("\t", "  ").replaceAll("a.map", "my a.map")],
  ])("gives the same with %s", (_, resave) => {
    expect(parseMap(resave(MAP), "a.map")).toEqual(map);
    expect(parseScenario(resave(SCENARIO), "a.scen", map)).toEqual(parseScenario(SCENARIO, "a.scen", map));
  });

  it.each([
    ["", "a.map:1: The file is empty."],
    ["t\0y\0", "a.map:1: This is not UTF-8 text."],
    [SCENARIO, 'a.map:1: Expected "type octile"'],
    [MAP.replace("octile", "hex"), 'a.map:1: The type must be "octile", not "hex".'],
    [MAP.replace("2", "-2"), 'a.map:2: The height must be a whole number above 0, not "-2".'],
    [MAP.replace("width 4\n", ""), 'a.map:3: No "width" line'],
    ["type octile\nheight 2", 'a.map:2: The file ends before its "map" line.'],
    [MAP.replace("OTW.", "\nOTW"), "a.map:7: This row has 3 tiles, but the width is 4."],
    [MAP.replace("height 2", "height 9999999999"), "a.map:6: The map has 2 rows, but the height is 9999999999."],
    [`${MAP}....`, "a.map:7: The map has 3 rows"],
    [MAP.replace("W", "?"), 'a.map:6: The tile "?" at x = 2'],
  ])("names the line of a bad map: %j", (text, message) => {
    expect(() => parseMap(text, "a.map")).toThrow(message);
  });

  it.each([
    [MAP, 'a.scen:1: Expected "version 1"'],
    ["version 1\n", "a.scen:1: No queries"],
    ["version 1\n0 a 4 2 0 0 2 0", "a.scen:2: Expected 9 fields"],
    ["version 1\n0 a 4 2 0.5 0 2 0 2", 'a.scen:2: The start x must be a whole number, 0 or more, not "0.5".'],
    ["version 1\n0 a 4 2 0 0 2 0 2,5", 'a.scen:2: The length must be a number, 0 or more, not "2,5".'],
    ["version 1\n0 a 5 2 0 0 2 0 2", "a.scen:2: This query is for a map of 5×2, but the map is 4×2."],
    ["version 1\n\n0 a 4 2 0 0 4 0 2", "a.scen:3: The goal (4, 0) is outside the 4×2 map."],
  ])("names the line of a bad scenario: %j", (text, message) => {
    expect(() => parseScenario(text, "a.scen", map)).toThrow(message);
  });
});

describeWithData("published Moving AI files", () => {
  it("finds the ten unreachable queries of brc000d", () => {
    const read = (name) => readFileSync(dataPath("movingai", name), "utf8");
    const queries = parseScenario(read("brc000d.map.scen"), "scenario", parseMap(read("brc000d.map"), "map"));
    expect(queries).toHaveLength(850);
    expect(queries.filter(({ length }) => length === Infinity)).toHaveLength(10);
  });
});
