import { palette } from "../drawing/palette";

export const ARMY_COLOURS = { infantry: palette.amber, cavalry: palette.red, boats: palette.teal };
/** In the order of the kinds of terrain. */
export const GROUND_COLOURS = {
  Grass: "#2b4636",
  Forest: "#18301f",
  Water: "#1a3366",
  Mountain: "#4a5370",
  Road: "#8c7a5c",
  Bridge: "#b9a888",
};
