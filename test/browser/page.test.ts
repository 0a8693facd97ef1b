import { createServer } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { useBrowser } from "./support/fixtures";
import { chooseBackend, count, expectReadouts, onCanvas, sceneAddress } from "./support/playground";

const visit = useBrowser();
const PHONE = { viewport: { width: 360, height: 740 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
/** For each scene, a figure that only it shows. */
const SIGNS = { Waiter: "Planning", Balls: "Pairs", Crowd: "Units", Graph: "DFS visits" };

async function openScene(page, name, backend) {
  await page.getByRole("link", { name }).click();
  const frameTime = expect.stringMatching(/\d ms$/);
  await expectReadouts(page, { "Running on": backend, [SIGNS[name]]: expect.any(String), "Per frame": frameTime });
}

test("the development server serves it, and the chosen backend carries from scene to scene", async () => {
  const vite = await createServer({ root: "examples/playground", logLevel: "warn", server: { host: "127.0.0.1" } });
  onTestFinished(() => vite.close());
  const page = await visit((await vite.listen()).resolvedUrls.local[0]);
  await expectReadouts(page, { "Running on": "WebAssembly" });
  await chooseBackend(page, "TypeScript");
  for (const name of ["Balls", "Crowd", "Waiter"]) await openScene(page, name, "TypeScript");
  await page.getByText("The code to copy").click();
  expect(await page.locator("pre").innerText()).toContain("this.grid.findPath(start, goal, options)");
});

test("under a strict content security policy it says so, and every scene runs on TypeScript", async () => {
  const page = await visit(sceneAddress("waiter"), { strictPolicy: true });
  for (const name of Object.keys(SIGNS)) {
    await openScene(page, name, "TypeScript");
    expect(await page.getByText("WebAssembly cannot start").isVisible()).toBe(true);
    expect(await page.getByRole("radio", { name: "WebAssembly" }).isDisabled()).toBe(true);
  }
  await page.getByRole("link", { name: "Benchmark" }).click();
  await page.getByRole("button", { name: "Run the benchmark" }).click();
  await expectReadouts(page, { "Running on": "TypeScript", Status: "Done" });
  const times = await page.locator(".bar b").allTextContents();
  expect(times.map((time) => time.endsWith("ms"))).toEqual([false, true, false, true, false, true]);
});

test("on a phone it answers to touch, is drawn at the screen's density, and never scrolls sideways", async () => {
  const page = await visit(sceneAddress("waiter"), PHONE);
  await page.getByLabel("Map", { exact: true }).selectOption("empty");
  await page.touchscreen.tap(...(await onCanvas(page, [5.5 / 20, 14.5 / 20])));
  await expectReadouts(page, { Status: "Arrived", Cell: "5, 14" });
  expect(await page.locator("canvas").evaluate((canvas) => canvas.width / canvas.clientWidth)).toBeCloseTo(2, 1);

  await openScene(page, "Balls", "WebAssembly");
  await page.touchscreen.tap(...(await onCanvas(page, [0.5, 0.5])));
  await expect.poll(() => count(page, "In your box")).toBeGreaterThan(10);

  for (const name of [...Object.keys(SIGNS), "Benchmark"]) {
    await page.getByRole("link", { name }).tap();
    await page.locator(`main.${name.toLowerCase()} dd`).first().waitFor();
    expect(await page.evaluate(() => document.documentElement.scrollWidth), name).toBe(PHONE.viewport.width);
  }
});
