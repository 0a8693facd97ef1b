import type { Point } from "gamestruct";
import { disc, polygon, polyline, ring } from "../drawing/marks";
import { faded, palette } from "../drawing/palette";
import type { Pen, Stage } from "../drawing/stage";
import { allCells } from "../terrain";
import type { Battle, Piece } from "./battle";

/** In the order of the kinds of terrain. */
export const GROUND_COLOURS = { Grass: "#2b4636", "Forest, cost 2": "#18301f", Water: "#1a3366" };

/** A piece on its way, or its blow. */
export interface Motion {
  piece: Piece;
  isBlow: boolean;
  at: Point;
}

export function drawBattle(stage: Stage, battle: Battle, selected: Piece | undefined, motion?: Motion): void {
  const { grid } = battle;
  const pen = stage.begin();
  stage.drawBackdrop((backdrop) => {
    backdrop.fillStyle = palette.panel;
    backdrop.fillRect(0, 0, stage.world.width, stage.world.height);
    for (const cell of allCells(grid)) {
      const ground = Object.values(GROUND_COLOURS)[grid.getTerrain(cell.x, cell.y)];
      drawHexagon(backdrop, grid.corners(cell), grid.isWall(cell.x, cell.y) ? palette.wall : ground);
    }
  });

  if (selected && !motion) {
    for (const cell of battle.destinations(selected)) {
      drawHexagon(pen, grid.corners(cell), faded(palette.teal, 0.16));
      disc(pen, grid.cellCenter(cell), 0.14, palette.teal);
    }
    for (const target of battle.targets(selected)) drawHexagon(pen, grid.corners(target), faded(palette.amber, 0.7));
  }
  for (const piece of battle.pieces) {
    const centre = motion?.piece === piece && !motion.isBlow ? motion.at : grid.cellCenter(piece);
    pen.globalAlpha = piece.hasMoved && piece !== motion?.piece && battle.targets(piece).length === 0 ? 0.55 : 1;
    drawPiece(pen, piece, centre);
    pen.globalAlpha = 1;
    if (piece === selected) ring(pen, centre, 0.72, 0.1, palette.text);
  }
  if (motion?.isBlow) disc(pen, motion.at, 0.2, palette.amber);
}

function drawHexagon(pen: Pen, corners: Point[], colour: string): void {
  polygon(pen, corners, colour);
  polyline(pen, [...corners, corners[0]], 0.07, palette.panel);
}

/** With a sword or a bow, over a dot for each point of health. */
function drawPiece(pen: Pen, { side, kind, health }: Piece, centre: Point): void {
  const at = (dx: number, dy: number): Point => ({ x: centre.x + dx, y: centre.y + dy });
  const stroke = (...points: Point[]): void => polyline(pen, points, 0.08, palette.page);
  disc(pen, centre, 0.62, palette[side]);
  if (kind === "knight") {
    stroke(at(0, -0.45), at(0, 0.15));
    stroke(at(-0.15, -0.02), at(0.15, -0.02));
  } else stroke(at(-0.1, -0.43), at(0.1, -0.3), at(0.16, -0.14), at(0.1, 0.02), at(-0.1, 0.15), at(-0.1, -0.43));
  for (let i = 0; i < health; i++) disc(pen, at(0.2 * (i - (health - 1) / 2), 0.35), 0.075, palette.text);
}
