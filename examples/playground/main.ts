import { armiesScene } from "./armies/scene";
import { ballsScene } from "./balls/scene";
import { benchmarkScene } from "./benchmark/scene";
import { crowdScene } from "./crowd/scene";
import { palette } from "./drawing/palette";
import { dungeonScene } from "./dungeon/scene";
import { graphScene } from "./graph/scene";
import { levelScene } from "./level/scene";
import { element } from "./page/dom";
import { ScenePage } from "./page/scene-page";
import { platformerScene } from "./platformer/scene";
import { waiterScene } from "./waiter/scene";

const scenes = [
  waiterScene,
  dungeonScene,
  armiesScene,
  crowdScene,
  platformerScene,
  ballsScene,
  graphScene,
  levelScene,
  benchmarkScene,
];
const pages = scenes.map((scene) => new ScenePage(scene));
const links = pages.map((page) => element("a", { href: `#${page.id}` }, page.scene.name));
let leavePage: (() => void) | undefined;

function followAddress(): void {
  const current = pages.find((page) => `#${page.id}` === location.hash.toLowerCase()) ?? pages[0];
  const currentLink = links[pages.indexOf(current)];
  for (const link of links) link.ariaCurrent = link === currentLink ? "page" : null;
  currentLink.scrollIntoView({ block: "nearest", inline: "center" });
  document.title = `${current.scene.name} · gamestruct playground`;
  leavePage?.();
  leavePage = current.show(document.querySelector("main") as HTMLElement);
}

for (const [name, colour] of Object.entries(palette)) document.documentElement.style.setProperty(`--${name}`, colour);
document.querySelector("nav")?.append(...links);
addEventListener("hashchange", followAddress);
followAddress();
