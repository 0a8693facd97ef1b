import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { parseMesh, parseMeshScenario } from "../../bench/support/mesh-file";

// A square 4 wide in four triangles, of which the top one is shut.
const MESH =
  "mesh\n3\n5 4\n0 0\n4 0\n4 4\n0 4\n2 2\n0 3 1 2 5 0 0 0\n1 3 2 3 5 0 0 0\n1 3 3 4 5 0 0 0\n1 3 4 1 5 0 0 0\n";
const SCENARIO = "version 1\n0\ta.mesh\t4\t4\t0.5\t1\t3.5\t1\t3.6055512755\n0\ta.mesh\t4\t4\t1\t3\t3\t3\t2\n";

describe("a .mesh file", () => {
  const folder = mkdtempSync(join(tmpdir(), "gamestruct-mesh-"));
  afterAll(() => rmSync(folder, { recursive: true }));

  it.each([
    [SCENARIO, 0, "2 of 2 matched"],
    [SCENARIO.replace("3.6055512755", "3"), 1, "Query 1, (0.5, 1) to (3.5, 1): found 3.60555, but the file says 3."],
  ])("is checked by npm start, %#", { tags: ["soak"] }, (scenario, status, report) => {
    writeFileSync(join(folder, "a.MESH"), MESH);
    writeFileSync(join(folder, "a.scen"), scenario);
    const args = ["--import", "tsx", "examples/tour/main.ts", join(folder, "a.MESH")];
    expect(spawnSync(process.execPath, args, { encoding: "utf8" })).toMatchObject({
      status,
      stdout: expect.stringContaining(report),
    });
  });

  it("reads the same as people save it", () => {
    const untidy = (text) => `\uFEFF${text.toUpperCase().replace(/[ \t]/g, "  ").replaceAll("\n", " \r\n\r\n")}`;
    expect(parseMesh(MESH, "a")).toHaveLength(3);
    expect(parseMesh(untidy(MESH), "a")).toEqual(parseMesh(MESH, "a"));
    expect(parseMeshScenario(untidy(SCENARIO), "a")).toEqual(parseMeshScenario(SCENARIO, "a"));
  });

  it.each([
    ["mesh", "type octile", 'a:1: Expected "mesh"'],
    ["3\n5", "2\n5", "a:2: Expected version 3"],
    ["5 4", "5 9", "The file ends before its 5 vertices and 9 faces do."],
    ["5 4", "5 3", "a:12: The 5 vertices and 3 faces end before this line."],
    ["2 2", "2 two", "a:8: Expected the x and y of a vertex"],
    ["3 4 5", "3 4 6", "a:11: There is no vertex 6"],
  ])("names the fault when %j becomes %j", (good, bad, message) => {
    expect(() => parseMesh(MESH.replace(good, bad), "a")).toThrow(message);
  });

  it("names a query with too few columns", () => {
    expect(() => parseMeshScenario("version 1\n0 a.mesh 4 4 1 1 2 2\n", "a")).toThrow("a:2: Expected a bucket");
  });
});
