import { expect, test } from "vitest";
import { Polygon } from "../../dist/index.js";
import { NavMesh } from "../../dist/navmesh.js";
import { walkTheYard } from "./pages/yard.js";
import { useBrowser } from "./support/fixtures";

const visit = useBrowser();

test("dist/navmesh.js, unbundled and under a strict policy, gives the very paths that it does in Node", async () => {
  const page = await visit("/test/browser/pages/navmesh.html", { strictPolicy: true });
  const results = JSON.parse(await page.locator("output:not(:empty)").textContent());
  expect(results.map(({ status }) => status)).toEqual(Array(6).fill("found"));
  expect(results).toEqual(walkTheYard(Polygon, NavMesh));
});
