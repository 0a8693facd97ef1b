// The real Phaser and Pixi, in Node. Nothing is drawn, so a canvas here only measures text: 8 pixels a letter.
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

function makeContext(canvas) {
  const known = {
    canvas,
    measureText: ({ length }) => ({
      width: 8 * length,
      actualBoundingBoxLeft: 0,
      actualBoundingBoxRight: 8 * length,
      actualBoundingBoxAscent: 12,
      actualBoundingBoxDescent: 4,
    }),
    getImageData: (_x, _y, width, height) => ({ data: new Uint8ClampedArray(4 * width * height) }),
  };
  return new Proxy(known, { get: (target, name) => (name in target ? target[name] : () => undefined) });
}

/** A page in which every image has loaded, and is 32 × 32. */
function openPage() {
  const { JSDOM } = require("jsdom");
  const { window } = new JSDOM("", { pretendToBeVisual: true });
  window.HTMLCanvasElement.prototype.getContext = function (kind) {
    return kind === "2d" ? makeContext(this) : null;
  };
  window.CanvasRenderingContext2D = class {};
  window.focus = () => {};
  function Image() {
    const image = new window.Image(32, 32);
    setTimeout(() => image.onload?.());
    return image;
  }
  const names = "window document navigator screen Element HTMLElement HTMLCanvasElement HTMLVideoElement";
  for (const name of [
    ...names.split(" "),
    "CanvasRenderingContext2D",
    "requestAnimationFrame",
    "cancelAnimationFrame",
  ]) {
    Object.defineProperty(globalThis, name, { value: window[name], configurable: true });
  }
  Object.assign(globalThis, { Image });
  return window;
}

/** `scene` is a Phaser scene with arcade physics, whose texture "__DEFAULT" is 32 × 32. Call `stop` when done. */
export async function startEngines() {
  const window = openPage();
  const Phaser = require("phaser");
  const Pixi = require("pixi.js");
  const scene = await new Promise((resolve) => {
    function create() {
      resolve(this);
    }
    const audio = { noAudio: true };
    new Phaser.Game({ type: Phaser.CANVAS, banner: false, audio, physics: { default: "arcade" }, scene: { create } });
  });
  scene.game.loop.stop();
  return { Phaser, Pixi, scene, stop: () => window.close() };
}
