import { readTiled } from "gamestruct/levels";
import { AUTO, Game, Scale } from "phaser";
import { Orchard } from "./orchard";

const MAP_URL = "orchard.tmj";

// Phaser draws the map, and gamestruct reads the same file for its walls, costs and objects.
const level = await readTiled(await (await fetch(MAP_URL)).text());
const status = document.querySelector("[role=status]") as HTMLElement;

const game = new Game({
  type: AUTO,
  parent: "game",
  width: level.width * level.tileWidth,
  height: level.height * level.tileHeight,
  scale: { mode: Scale.FIT, autoCenter: Scale.CENTER_BOTH },
  scene: new Orchard(level, MAP_URL, (text) => status.replaceChildren(text)),
});

// For the browser's console.
Object.assign(window, { game });
