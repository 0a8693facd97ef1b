import { ballsScene } from "./balls/scene";
import { benchmarkScene } from "./benchmark/scene";
import { crowdScene } from "./crowd/scene";
import { palette } from "./drawing/palette";
import { graphScene } from "./graph/scene";
import { element } from "./page/dom";
import { showScene } from "./page/show-scene";
import { waiterScene } from "./waiter/scene";

const scenes = [waiterScene, ballsScene, crowdScene, graphScene, benchmarkScene];
const main = document.querySelector("main") as HTMLElement;
const nav = document.querySelector("nav") as HTMLElement;
let leaveScene: (() => void) | undefined;

function followAddress(): void {
  const current = scenes.find((scene) => `#${scene.name.toLowerCase()}` === location.hash) ?? waiterScene;
  for (const link of nav.children) link.ariaCurrent = link.textContent === current.name ? "page" : null;
  leaveScene?.();
  leaveScene = showScene(current, main);
}

for (const [name, colour] of Object.entries(palette)) document.documentElement.style.setProperty(`--${name}`, colour);
nav.append(...scenes.map((scene) => element("a", { href: `#${scene.name.toLowerCase()}` }, scene.name)));
addEventListener("hashchange", followAddress);
followAddress();
