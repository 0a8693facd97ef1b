import { type Level, readTiled } from "gamestruct/levels";
import { AUTO, Game, Scale } from "phaser";
import { type Display, Orchard } from "./orchard";

const MAP_URL = "orchard.tmj";

const status = document.querySelector("[role=status]") as HTMLElement;
const playAgain = document.querySelector("button") as HTMLButtonElement;

const display: Display = {
  showScore(applesLeft, stings) {
    status.textContent = `${applesLeft > 0 ? `Apples left: ${applesLeft}.` : "All picked!"} Stings: ${stings}.`;
    playAgain.hidden = applesLeft > 0;
    playAgain.focus();
  },
  showError(message) {
    status.textContent = `The game cannot start. ${message}`;
  },
};

// Phaser draws the map, and gamestruct reads the same file for its walls, costs and objects.
async function loadLevel(): Promise<Level> {
  const response = await fetch(MAP_URL);
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  return readTiled(await response.text());
}

if (matchMedia("(pointer: coarse)").matches) document.querySelector("#verb")?.replaceChildren("Tap");

try {
  const scene = new Orchard(await loadLevel(), MAP_URL, display);
  const game = new Game({ type: AUTO, parent: "game", transparent: true, scale: { mode: Scale.RESIZE }, scene });
  playAgain.onclick = () => scene.scene.restart();
  // For the browser's console.
  Object.assign(window, { game });
} catch (error) {
  display.showError(`${MAP_URL}: ${(error as Error).message}`);
}
