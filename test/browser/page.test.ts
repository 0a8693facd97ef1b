import { readFileSync } from "node:fs";
import { posix } from "node:path";
import ts from "typescript";
import { createServer } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { palette } from "../../examples/playground/drawing/palette";
import { CAN_TAP } from "./support/browsers";
import { useBrowser } from "./support/fixtures";
import {
  choose,
  chooseBackend,
  coloursAt,
  count,
  drag,
  expectReadouts,
  goTo,
  onCanvas,
  phone,
  SCENES,
  sceneAddress,
} from "./support/playground";

const visit = useBrowser();
const PHONE = phone(360, 740);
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

test.runIf(CAN_TAP)(
  "on a phone it answers to touch, is drawn at the screen's density, and never scrolls sideways",
  async () => {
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
  },
);

test("each scene has its own title, and a code panel with all that its code imports", async () => {
  const page = await visit(sceneAddress("benchmark"));
  await page.evaluate(() => {
    navigator.clipboard.writeText = async (text) => Object.assign(window, { copied: text });
  });
  for (const name of SCENES) {
    await goTo(page, name);
    expect(await page.title()).toBe(`${name} · gamestruct playground`);
    await page.getByText("The code to copy").click();
    const copies = await page.locator(".source").evaluate((panel) =>
      [...panel.querySelectorAll("input")].map((file) => {
        file.click();
        panel.querySelector("button").click();
        return { path: file.value, text: window.copied };
      }),
    );
    const paths = copies.map(({ path }) => path);
    expect(copies.some(({ text }) => text.includes('from "gamestruct'))).toBe(true);
    for (const { path, text } of copies) {
      expect(text).toBe(readFileSync(path, "utf8"));
      const imports = ts.preProcessFile(text).importedFiles.map(({ fileName }) => fileName);
      for (const file of imports.filter((file) => !file.startsWith("gamestruct"))) {
        expect(paths).toContain(posix.join(path, "..", `${file}.ts`));
      }
    }
    await page.getByRole("button", { name: "Copied" }).waitFor();
  }
});

test("nothing covers the code panel as it scrolls by", async () => {
  const page = await visit(sceneAddress("waiter"));
  await page.getByText("The code to copy").click();
  const coveredAt = await page.locator("pre").evaluate((code) =>
    [700, 1000, 1500].filter((top) => {
      scrollTo(0, top);
      return !code.contains(document.elementFromPoint(300, innerHeight / 2));
    }),
  );
  expect(coveredAt).toEqual([]);
});

test("with no clipboard, the copy button selects the code", async () => {
  const page = await visit(sceneAddress("benchmark"));
  await page.evaluate(() => delete Navigator.prototype.clipboard);
  await page.getByText("The code to copy").click();
  await page.getByRole("button", { name: "Copy" }).click();
  await page.getByRole("button", { name: "Selected" }).waitFor();
  expect(await page.evaluate(() => getSelection().toString())).toContain("export const WORKLOADS");
});

test("a scene is as it was left, but for the backend chosen meanwhile", async () => {
  const page = await visit(sceneAddress("crowd"));
  await page.getByRole("button", { name: "Clear map" }).click();
  await page.getByLabel("Count").press("Home");
  await drag(page, [0.1, 0.21], [0.3, 0.21]);
  await goTo(page, "Waiter");
  await page.getByLabel("Map", { exact: true }).selectOption("empty");
  await choose(page, "Mud");
  await drag(page, [0.11, 0.22], [0.3, 0.22]);
  await chooseBackend(page, "TypeScript");

  await goTo(page, "Crowd");
  await expectReadouts(page, { "Running on": "TypeScript", Units: "1,000" });
  await expect.poll(() => coloursAt(page, [[0.2, 0.21]])).toEqual([palette.wall]);
  await goTo(page, "Waiter");
  expect(await page.getByRole("radio", { name: "Mud" }).isChecked()).toBe(true);
  expect(await coloursAt(page, [[0.225, 0.225]])).toEqual([palette.mud]);
});
