import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { dataPath, describeWithData } from "../support/data";
import { ldtkLayer, ldtkLevel, ldtkProject, tiledMap, tileLayer, XML_FILES } from "../support/levels";

const MAP = "type octile\nheight 3\nwidth 6\nmap\n....@.\n.@..@.\n....@.\n";
const SCENARIO = "version 1\n0 a.map 6 3 0 0 3 2 4.41421\n0 a.map 6 3 0 0 3 0 3\n0 a.map 6 3 0 0 5 0 0\n";

const folder = mkdtempSync(join(tmpdir(), "gamestruct-tour-"));
afterAll(() => rmSync(folder, { recursive: true }));
for (const [name, text] of Object.entries({
  "a.map": MAP,
  "a.map.scen": SCENARIO,
  "b.map": MAP,
  "b.scen": SCENARIO,
  "alone.map": MAP,
  "ragged.map": MAP.replace(".@..@.", ".@."),
  "wrong.scen": SCENARIO.replace("4.41421", "3.82843"),
  "broken.scen": SCENARIO.replace("3 0 3", "3 zero 3"),
  ...Object.fromEntries(Object.entries(XML_FILES).map(([path, text]) => [join("maps", path), text])),
  "lost.tmx": XML_FILES["cave.tmx"],
  "cut.tmj": "",
  "full.json": JSON.stringify(tiledMap([tileLayer([1, 1, 1, 1, 1, 1])])),
  "steps.json": JSON.stringify(tiledMap([tileLayer([0, 1, 0, 0, 0, 1])])),
  "hex.json": JSON.stringify(tiledMap([tileLayer([0, 1, 0, 0, 0, 0])], { orientation: "hexagonal", hexsidelength: 4 })),
  "iso.json": JSON.stringify(tiledMap([tileLayer([0, 1, 0, 0, 0, 0])], { orientation: "isometric", tilewidth: 20 })),
  "wide.json": JSON.stringify(tiledMap([tileLayer(Array(1000).fill(0))], { width: 500 })),
  "world.json": JSON.stringify(
    ldtkProject([ldtkLevel([ldtkLayer("Ground", "IntGrid", { intGridCsv: [0, 1, 0, 1, 1, 0] })])]),
  ),
})) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), text);
}

/** As npm runs it for a user who stands in `folder`. */
function start(...args) {
  const options = { encoding: "utf8", env: { ...process.env, INIT_CWD: folder } };
  return spawnSync(process.execPath, ["--import", "tsx", "examples/tour/main.ts", ...args], options);
}

describe("npm start", { tags: ["soak"] }, () => {
  it("makes three stops on both backends, which agree", () => {
    const { status, stdout, stderr } = start();
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    for (const line of [/^ {2}wasm +\d/gm, /^ {2}TypeScript +\d/gm, /They agree/g])
      expect(stdout.match(line)).toHaveLength(3);
    expect(stdout.match(/██/g)).toHaveLength(80);
    expect(stdout.match(/●/g)).toHaveLength(Number(/found: (\d+) steps/.exec(stdout)[1]) - 1);
    expect(stdout).toMatch(/double loop .* [1-9][\d,]+ collisions/);
  });

  it.each([[["a.map"]], [["b.map"]], [["alone.map", join(folder, "b.scen")]]])("solves the queries of %j", (args) => {
    const { status, stdout, stderr } = start(...args);
    expect(stdout).toContain("6×3, 3 queries, on wasm");
    expect(stdout).toContain("3 of 3 matched");
    expect(stderr).toContain("2 of 3…");
    expect(status).toBe(0);
  });

  it("fails when a length does not match, and says which", () => {
    const { status, stdout } = start("a.map", "wrong.scen");
    expect(stdout).toContain("Query 1, (0, 0) to (3, 2): found 4.41421, but the file says 3.82843.");
    expect(stdout).toContain("2 of 3 matched");
    expect(status).toBe(1);
  });

  it("ends without an error when its output is no longer read", async () => {
    const args = ["--import", "tsx", "examples/tour/main.ts", join(folder, "world.json"), "--solid", "Ground"];
    const child = spawn(process.execPath, args);
    child.stdout.destroy();
    expect(await once(child, "exit")).toEqual([0, null]);
  });

  it("lists a level's layers", () => {
    const { status, stdout } = start("maps/cave.tmx");
    expect(stdout).toMatch(/3×2 cells of 10×10 pixels\n +ground +5 tiles\n +007 +2 tiles\n +things +5 objects\n/);
    expect(status).toBe(0);
  });

  it.each([
    [["steps.json", "--solid", "walls"], /│[SG] ██· │\n +│● [SG] ██│.*2 steps/s],
    [["--solid=Ground", "world.json"], /│· ██[SG] │\n +│████[SG] │.*1 step,/s],
    [["hex.json", "--solid", "walls"], /··[SG]·████····\n {4}··●···●···[SG]·\n.*3 steps/s],
    [["iso.json", "--solid", "walls"], / {4}··[SG]·\n {2}··●·████\n {4}··●···[SG]·\n {6}··●·\n.*4 steps/s],
    [["full.json", "--solid", "walls"], /Every cell is a wall/],
    [["wide.json", "--solid", "walls"], /│[SG] (● ){54}[SG] │.*9×9 cells.*499 steps/s],
  ])("draws a path across the largest open area for %j", (args, drawing) => {
    const { status, stdout } = start(...args);
    expect(stdout).toMatch(drawing);
    expect(status).toBe(0);
  });

  it.each([
    [["maps/cave.tmx", "--solid", "Walls"], 'The level has "ground", "007", "things", "cave".'],
    [["maps/cave.tmx", "--solid"], "Expected the name of a layer"],
    [["--solid", "walls"], "Expected one level file"],
    [["lost.tmx"], 'lost.tmx: Cannot read "../sets/rock.tsx"'],
    [["cut.tmj"], "cut.tmj: Cannot read the map: it is empty."],
    [["gone.map"], `gone.map: There is no file at ${join(folder, "gone.map")}.`],
    [["a.map", "gone.scen"], "gone.scen: There is no file"],
    [["alone.map"], "alone.map.scen: There is no such file."],
    [["."], ".: Cannot read it"],
    [["ragged.map"], "ragged.map:6: This row has 3 tiles"],
    [["a.map", "broken.scen"], "broken.scen:3: The goal y must be a whole number"],
    [["a.map", "a.map.scen", "b.map"], "Expected one or two files"],
    [["--fast"], "There is no option --fast."],
  ])("refuses %j with a message and no stack trace", (args, message) => {
    const { status, stderr } = start(...args);
    expect(stderr).toContain(message);
    expect(stderr).not.toMatch(/^\s+at /m);
    expect(status).toBe(1);
  });
});

describeWithData("npm start on a published map", () => {
  it("matches every query of brc202d on wasm", () => {
    const { status, stdout } = start(dataPath("movingai", "brc202d.map"));
    expect(stdout).toContain("on wasm");
    expect(stdout).toContain("2,519 of 2,519 matched");
    expect(status).toBe(0);
  });
});
