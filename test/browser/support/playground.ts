import { expect } from "vitest";

export const BACKENDS = ["WebAssembly", "TypeScript"];

export function sceneAddress(name) {
  return `/build/playground/index.html#${name}`;
}

/** The figures above the scene, by label. All are from one frame. */
export function readouts(page) {
  return page
    .locator(".readouts > div")
    .evaluateAll((rows) => Object.fromEntries(rows.map((row) => [...row.children].map((cell) => cell.textContent))));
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

/** How many pixels of a canvas have exactly this "#rrggbb". */
export function pixelsOf(page, colour, index = 0) {
  const countPixels = (canvas, rgb) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    let found = 0;
    for (let i = 0; i < data.length; i += 4) if (((data[i] << 16) | (data[i + 1] << 8) | data[i + 2]) === rgb) found++;
    return found;
  };
  return page
    .locator("canvas[width]")
    .nth(index)
    .evaluate(countPixels, Number.parseInt(colour.slice(1), 16));
}
