import { expect, test } from "vitest";
import { palette } from "../../examples/playground/drawing/palette";
import { useBrowser } from "./support/fixtures";
import { choose, coloursAt, drag, goTo, nextFrames, phone, SCENES, sceneAddress } from "./support/playground";

const visit = useBrowser();

/** Runs in the page. Scrolls to each control in turn, and lists what is then out of sight or cut off. */
function layoutFaults() {
  const faults = new Set();
  const isInSight = (element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const isOnTop = element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
    return isOnTop && left >= 0 && top >= 0 && right <= innerWidth + 1 && bottom <= innerHeight + 1;
  };
  for (const tab of document.querySelectorAll("nav a")) if (!isInSight(tab)) faults.add(`out of sight: ${tab.text}`);
  const fixtures = document.querySelectorAll(".readouts :is(dt, dd), .notice, .view > .stage canvas");
  for (const control of document.querySelectorAll(":is(.controls, .view) :is(input, select, button, canvas)")) {
    if (!control.checkVisibility()) continue;
    control.scrollIntoView({ block: "nearest" });
    for (const element of [control, ...fixtures]) {
      if (!isInSight(element)) faults.add(`out of sight: ${element.outerHTML.slice(0, 80)}`);
    }
  }
  for (const element of document.querySelectorAll("html, .view, .panel, .notice, .readouts :is(dt, dd)")) {
    if (element.scrollWidth > element.clientWidth) faults.add(`too wide: ${element.outerHTML.slice(0, 80)}`);
  }
  for (const canvas of document.querySelectorAll("canvas")) {
    const isTooSmall = Math.min(canvas.clientWidth, canvas.clientHeight) < 130;
    if (isTooSmall && canvas.checkVisibility()) faults.add("the canvas is too small to use");
  }
  scrollTo(0, 0);
  return [...faults];
}

/** Runs in the page. Lists the parts that cut off their contents but show no sign of it, or the other way round. */
function wrongSigns() {
  const scrolling = [...document.querySelectorAll("body *")].filter(
    (part) => part.checkVisibility() && getComputedStyle(part).overflowY === "auto",
  );
  const isCut = (part) => part.scrollHeight - part.scrollTop - part.clientHeight > 8;
  const hasSign = (part) => getComputedStyle(part, "::after").content.includes("More");
  return scrolling.filter((part) => isCut(part) !== hasSign(part)).map((part) => part.outerHTML.slice(0, 40));
}

test.each([
  [320, 568],
  [568, 320],
  [844, 390],
  [820, 600],
  [1100, 700],
])(
  "at %i × %i every scene fits, with all tabs, its figures and its prompt in sight at each control",
  async (width, height) => {
    const page = await visit(sceneAddress("benchmark"), { ...phone(width, height), deviceScaleFactor: 1 });
    for (const name of SCENES) {
      await goTo(page, name);
      await nextFrames(page);
      await expect.poll(() => page.evaluate(wrongSigns), { message: name }).toEqual([]);
      expect(await page.evaluate(layoutFaults), name).toEqual([]);
      await expect.poll(() => page.evaluate(wrongSigns), { message: name }).toEqual([]);
    }

    await goTo(page, "Graph");
    if (await page.getByRole("radio", { name: "Tree" }).isVisible()) await choose(page, "Tree");
    const view = await page.locator(".view").boundingBox();
    for (const part of [page.locator(".outline-view"), page.getByRole("button", { name: "Step" })]) {
      const { y, height } = await part.boundingBox();
      expect(y).toBeGreaterThanOrEqual(view.y);
      expect(y + height).toBeLessThanOrEqual(view.y + view.height);
    }
  },
);

test("when the phone is turned, the balls and the crowd take the new shape, and walls stay", async () => {
  const upright = { width: 360, height: 800 };
  const onItsSide = { width: 800, height: 360 };
  const page = await visit(sceneAddress("crowd"), phone(upright.width, upright.height));
  const shareOfRoom = () =>
    page.locator("canvas").evaluate((canvas) => {
      const room = canvas.closest(".stage");
      return (canvas.clientWidth * canvas.clientHeight) / (room.clientWidth * room.clientHeight);
    });
  await page.getByRole("button", { name: "Clear map" }).click();
  await drag(page, [0.1, 0.2], [0.3, 0.2]);

  for (const name of ["Balls", "Crowd"]) {
    await goTo(page, name);
    for (const size of [onItsSide, upright, onItsSide]) {
      await page.setViewportSize(size);
      await nextFrames(page);
      await expect.poll(shareOfRoom).toSatisfy((share) => share > 0.88 && share < 1.01);
    }
  }
  await expect.poll(() => coloursAt(page, [[0.2, 0.2]])).toEqual([palette.wall]);
});
