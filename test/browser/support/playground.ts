import { expect } from "vitest";

export const BACKENDS = ["WebAssembly", "TypeScript"];
export const SCENES = [
  "Waiter",
  "Dungeon",
  "Armies",
  "Crowd",
  "Stealth",
  "Hexes",
  "Platformer",
  "Balls",
  "Graph",
  "Your level",
  "Benchmark",
];

export function phone(width, height) {
  return { viewport: { width, height }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
}

export function sceneAddress(name) {
  return `/build/playground/index.html#${name}`;
}

/** Opens a scene whose clock runs only by `page.clock.runFor`, so that the machine's speed cannot matter. */
export async function openStopped(visit, name, device = {}) {
  const page = await visit("/test/browser/pages/script-tag.html", device);
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await page.goto(new URL(sceneAddress(name), page.url()).href);
  await page.clock.runFor(50);
  return page;
}

/** Follows a scene's link, and waits for its first frame. */
export async function goTo(page, name) {
  await page.getByRole("link", { name }).click();
  await page
    .locator(`main.${name.toLowerCase().replace(" ", "-")} dd`)
    .first()
    .waitFor();
}

/** Waits until the scene has drawn what was done so far. */
export function nextFrames(page) {
  return page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
}

/** The figures above the scene, by label. All are from one frame. */
export function readouts(page) {
  return page
    .locator(".readouts > div")
    .evaluateAll((rows) => Object.fromEntries(rows.map((row) => [...row.children].map((cell) => cell.textContent))));
}

/** The figures are renewed in the first frame that is a quarter of a second after the last renewal. */
export async function nextReadouts(page) {
  await page.waitForTimeout(260);
  await nextFrames(page);
  return readouts(page);
}

/** Waits until the figures include these, and returns them all. */
export async function expectReadouts(page, expected) {
  let shown = {};
  const read = async () => {
    shown = await readouts(page);
    return shown;
  };
  await expect.poll(read).toMatchObject(expected);
  return shown;
}

export async function count(page, label) {
  return Number((await readouts(page))[label]?.replaceAll(",", ""));
}

export function choose(page, name) {
  return page.getByRole("radio", { name, exact: true }).check();
}

export async function chooseBackend(page, backend) {
  await choose(page, backend);
  return expectReadouts(page, { "Running on": backend });
}

export function notice(page) {
  return page.getByRole("status").textContent();
}

/** Where on the screen the point at these fractions of a canvas's width and height lies. */
export async function onCanvas(page, [x, y], index = 0) {
  const canvas = page.locator("canvas[width]").nth(index);
  await canvas.scrollIntoViewIfNeeded();
  const box = await canvas.boundingBox();
  return [box.x + x * box.width, box.y + y * box.height];
}

export async function click(page, point, index = 0) {
  await page.mouse.click(...(await onCanvas(page, point, index)));
}

export async function drag(page, first, ...rest) {
  await page.mouse.move(...(await onCanvas(page, first)));
  await page.mouse.down();
  for (const point of rest) await page.mouse.move(...(await onCanvas(page, point)));
  await page.mouse.up();
}

/** The "#rrggbb" at each of these fractions of a canvas's width and height. */
export function coloursAt(page, points, index = 0) {
  const read = (canvas, points) =>
    points.map(([x, y]) => {
      const { data } = canvas.getContext("2d").getImageData(x * canvas.width, y * canvas.height, 1, 1);
      return `#${[...data.slice(0, 3)].map((part) => part.toString(16).padStart(2, "0")).join("")}`;
    });
  return page.locator("canvas[width]").nth(index).evaluate(read, points);
}

/** How many pixels of a canvas have exactly this "#rrggbb". */
export async function pixelsOf(page, colour, index = 0) {
  return (await findPixels(page, colour, index)).found;
}

/** The middle of the pixels that have this colour, as fractions of the canvas's width and height. */
export async function middleOf(page, colour) {
  return (await findPixels(page, colour, 0)).middle;
}

function findPixels(page, colour, index) {
  const find = (canvas, rgb) => {
    const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    let [found, sumX, sumY] = [0, 0, 0];
    for (let i = 0; i < width * height; i++) {
      if (((data[4 * i] << 16) | (data[4 * i + 1] << 8) | data[4 * i + 2]) !== rgb) continue;
      found++;
      sumX += (i % width) + 0.5;
      sumY += Math.floor(i / width) + 0.5;
    }
    return { found, middle: [sumX / found / width, sumY / found / height] };
  };
  return page
    .locator("canvas[width]")
    .nth(index)
    .evaluate(find, Number.parseInt(colour.slice(1), 16));
}
