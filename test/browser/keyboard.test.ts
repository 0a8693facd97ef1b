import { expect, test } from "vitest";
import { palette } from "../../examples/playground/drawing/palette";
import { useBrowser } from "./support/fixtures";
import { coloursAt, count, expectReadouts, goTo, notice, SCENES, sceneAddress } from "./support/playground";

const visit = useBrowser();

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test("Tab reaches every canvas of every scene, in order, and its help stands below the picture", async () => {
  const page = await visit(sceneAddress("benchmark"));
  for (const name of SCENES) {
    await goTo(page, name);
    await page.getByRole("link").last().focus();
    for (const canvas of await page.locator("canvas").all()) {
      await press(page, "Tab");
      expect(await canvas.evaluate((element) => element.matches(":focus-visible")), name).toBe(true);
      const help = page.getByText(await canvas.getAttribute("aria-description"));
      const [picture, line] = [await canvas.boundingBox(), await help.boundingBox()];
      expect(line.y, name).toBeGreaterThanOrEqual(picture.y + picture.height);
    }
  }
});

test("the cursor sends the waiter, and draws while Space is held", async () => {
  const page = await visit(sceneAddress("waiter"));
  await page.getByLabel("Map", { exact: true }).selectOption("empty");
  await page.locator("canvas").focus();
  await press(page, "ArrowRight", "ArrowUp", "ArrowUp", "Enter");
  expect(await page.locator(".cursor").isVisible()).toBe(true);
  await expectReadouts(page, { Status: "Arrived", Cell: "11, 8" });

  await page.getByRole("radio", { name: "Walk" }).press("ArrowRight");
  await page.locator("canvas").focus();
  await press(page, "ArrowRight");
  await page.keyboard.down("Space");
  await press(page, "ArrowRight", "ArrowRight");
  await page.keyboard.up("Space");
  await press(page, "ArrowRight");
  const row = [12, 13, 14, 15].map((x) => [(x + 0.5) / 20, 8.15 / 20]);
  const walls = async () => (await coloursAt(page, row)).map((colour) => colour === palette.wall);
  await expect.poll(walls).toEqual([true, true, true, false]);
  expect(await page.evaluate(() => scrollY)).toBe(0);
});

test("the cursor queries the balls, walls in the crowd's goal, and picks nodes of the graph", async () => {
  const page = await visit(sceneAddress("balls"));
  await page.locator("canvas").press("ArrowLeft");
  await expect.poll(() => count(page, "In your box")).toBeGreaterThan(10);
  await press(page, "Escape");
  await expectReadouts(page, { "In your box": "0" });

  await goTo(page, "Crowd");
  await page.locator("canvas").press("Space");
  await expectReadouts(page, { "Cut off": "2,000" });

  await goTo(page, "Graph");
  await page.locator("canvas").nth(1).press("Space");
  expect(await notice(page)).toBe("Now click a goal.");
  await press(page, "Space");
  await expectReadouts(page, { Cost: "0.00", "A* visits": "1", "BFS visits": "1" });
});
