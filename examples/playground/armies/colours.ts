import { palette } from "../drawing/palette";

export const ARMY_COLOURS = {
  infantry: palette.amber,
  cavalry: palette.red,
  catapults: palette.violet,
  boats: palette.teal,
};
/** In the order of the kinds of terrain. */
export const GROUND_COLOURS = {
  Grass: "#2b4636",
  Forest: "#18301f",
  Water: "#1a3366",
  Mountain: "#4a5370",
  Road: "#5f5644",
  Bridge: "#8c7a5c",
};
export const WALL_COLOUR = "#b4bdd6";
