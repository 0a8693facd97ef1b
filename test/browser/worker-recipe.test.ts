import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { ROOT, readPage } from "../docs/markdown";
import { useBrowser } from "./support/fixtures";

const visit = useBrowser();

function bundleSample(mark) {
  const { code } = readPage("docs/saving.md").blocks.find((block) => block.code.includes(mark));
  const stdin = { contents: code, loader: "ts", resolveDir: ROOT };
  return buildSync({ stdin, bundle: true, format: "esm", write: false }).outputFiles[0].text;
}

/** It runs in the page. As text, since Vitest would rewrite the imports in a function. */
const PLAY = `async (samples) => {
  const [workerUrl, clientUrl] = samples.map((code) => URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
  const { Grid } = await import("/dist/index.js");
  const { pathsInWorker } = await import(clientUrl);
  const grid = Grid.from([".#.", ".#.", "..."]);
  const paths = pathsInWorker(new Worker(workerUrl, { type: "module" }), grid);
  const ask = (options, x = 2) => paths.findPath({ x: 0, y: 0 }, { x, y: 0 }, options);
  const answers = [ask(), ask({ maxCost: 5 }), ask({}, 9)];
  paths.setWall(1, 0, false);
  answers.push(ask());
  const settled = await Promise.allSettled(answers);
  return [...settled.map(({ value, reason }) => value?.cost ?? reason.name), grid.isWall(1, 0)];
}`;

test("the manual's worker answers each search for the map as it then was, and passes errors on", async () => {
  const page = await visit("/test/browser/pages/script-tag.html");
  const samples = ["// path-worker.ts", "function pathsInWorker"].map(bundleSample);
  const answers = await page.evaluate(`(${PLAY})(${JSON.stringify(samples)})`);
  expect(answers).toEqual([6, Infinity, "RangeError", 2, false]);
});
