import { armiesScene } from "./armies/scene";
import { ballsScene } from "./balls/scene";
import { benchmarkScene } from "./benchmark/scene";
import { crowdScene } from "./crowd/scene";
import { palette } from "./drawing/palette";
import { dungeonScene } from "./dungeon/scene";
import { graphScene } from "./graph/scene";
import { hexesScene } from "./hexes/scene";
import { onFilesDropped } from "./input/dropped-files";
import { levelScene } from "./level/scene";
import { element } from "./page/dom";
import { markOverflow } from "./page/overflow";
import { ScenePage } from "./page/scene-page";
import { platformerScene } from "./platformer/scene";
import { stealthScene } from "./stealth/scene";
import { waiterScene } from "./waiter/scene";

const scenes = [
  waiterScene,
  dungeonScene,
  armiesScene,
  crowdScene,
  stealthScene,
  hexesScene,
  platformerScene,
  ballsScene,
  graphScene,
  levelScene,
  benchmarkScene,
];
const pages = scenes.map((scene) => new ScenePage(scene));
const links = pages.map((page) => element("a", { href: `#${page.id}` }, page.scene.name));
const main = document.querySelector("main") as HTMLElement;
let shown: { page: ScenePage; leave(): void } | undefined;

function followAddress(): void {
  const page = pages.find(({ id }) => `#${id}` === location.hash.toLowerCase()) ?? pages[0];
  if (page === shown?.page) return;
  for (const [i, link] of links.entries()) link.ariaCurrent = pages[i] === page ? "page" : null;
  document.title = `${page.scene.name} · gamestruct playground`;
  shown?.leave();
  shown = { page, leave: page.show(main) };
}

onFilesDropped((files) => {
  const taker = [shown?.page, ...pages].find((page) => page?.takes(files));
  if (!taker) return;
  location.hash = taker.id;
  followAddress();
  taker.openFiles(files);
});

for (const [name, colour] of Object.entries(palette)) document.documentElement.style.setProperty(`--${name}`, colour);
document.querySelector("nav")?.append(...links);
main.addEventListener("scroll", () => markOverflow(main), { capture: true });
addEventListener("hashchange", followAddress);
followAddress();
