import { PathFollower, type Point } from "gamestruct";
import { palette } from "../drawing/palette";
import { Stage } from "../drawing/stage";
import { followPointer } from "../input/pointer";
import { button } from "../page/controls";
import { box } from "../page/dom";
import { BACKEND_NAMES } from "../page/format";
import type { LegendEntry, RunningScene, Scene, SceneHost } from "../page/scene";
import { Battle, isAt, type Piece } from "./battle";
import { drawBattle, GROUND_COLOURS, type Motion } from "./draw";

/** In sides of a hexagon a second. */
const SPEED = 12;
const ENDINGS = {
  blue: "You have won. Press New battle for another.",
  red: "Red has won. Press New battle to try again.",
};

export const hexesScene: Scene = {
  name: "Hexes",
  summary:
    "Each piece moves, then strikes: knights the next cell, archers up to three away unless a rock is between. A move ends beside an enemy.",
  prompt: "Click or tap a blue piece, then a dotted cell or a marked enemy.",
  legend: [
    { label: "Yours", colour: palette.blue, mark: "dot" },
    { label: "Enemy", colour: palette.red, mark: "dot" },
    { label: "Can move to", colour: palette.teal, mark: "dot" },
    { label: "Can strike", colour: palette.amber, mark: "square" },
    { label: "Rock", colour: palette.wall, mark: "square" },
    ...Object.entries(GROUND_COLOURS).map(([label, colour]): LegendEntry => ({ label, colour, mark: "square" })),
  ],
  sources: ["hexes/battle.ts"],
  fixedBackend: { shown: "ts", reason: "HexGrid is TypeScript only." },
  start,
};

function start({ view, notify, refuse }: SceneHost): RunningScene {
  const stage = new Stage(view, "A battle on hexagons");
  let battle = new Battle();
  let selected: Piece | undefined = battle.pieces[1];
  let motion: (Motion & { at: PathFollower }) | undefined;
  const { grid } = battle;
  const outline = grid.corners({ x: grid.width - 1, y: grid.height - 1 });
  stage.world = { width: Math.max(...outline.map(({ x }) => x)), height: Math.max(...outline.map(({ y }) => y)) };

  function animate(piece: Piece, cells: Point[], isBlow: boolean): void {
    motion = { piece, isBlow, at: new PathFollower(cells.map((cell) => grid.cellCenter(cell))) };
  }

  function move(piece: Piece, to: Point): void {
    animate(piece, battle.move(piece, to), false);
  }

  function strike(piece: Piece, target: Piece): void {
    battle.strike(piece, target);
    animate(piece, [piece, target], true);
  }

  function canAct(piece: Piece): boolean {
    return !piece.hasMoved || battle.targets(piece).length > 0;
  }

  function command(cell: Point): void {
    const piece = battle.pieces.find(isAt(cell));
    refuse("");
    if (piece?.side === "blue") selected = piece;
    else if (!selected) refuse("Pick a blue piece first.");
    else if (piece && battle.targets(selected).includes(piece)) strike(selected, piece);
    else if (piece) refuse(selected.hasStruck ? "This piece has struck already." : "That enemy is out of reach.");
    else if (battle.destinations(selected).some(isAt(cell))) move(selected, cell);
    else
      refuse(selected.hasMoved ? "This piece cannot move again until the next turn." : "Pick one of the dotted cells.");
  }

  function endTurn(): void {
    battle.endTurn();
    selected = undefined;
  }

  /** Red does one thing at a time, so that it can be watched. A turn ends by itself once nothing is left to do. */
  function playOn(): void {
    const piece = battle.army(battle.side).find(canAct);
    if (!piece) endTurn();
    else if (battle.side === "blue") return;
    else if (piece.hasMoved) strike(piece, battle.targets(piece).sort((a, b) => a.health - b.health)[0]);
    else move(piece, battle.bestCell(piece));
  }

  function update(seconds: number): void {
    motion?.at.advance(SPEED * seconds);
    if (motion?.at.done) motion = undefined;
    const { winner } = battle;
    if (winner) selected = undefined;
    else if (!motion) playOn();
    notify(winner ? ENDINGS[winner] : battle.side === "red" ? "It is red's turn." : "");
  }

  const isYourTurn = (): boolean => battle.side === "blue" && !battle.winner;
  followPointer(stage, { press: (point) => isYourTurn() && command(grid.cellAt(point)) });

  return {
    controls: [
      box(
        "row",
        button("End turn", () => isYourTurn() && endTurn()),
        button("New battle", () => {
          battle = new Battle();
          selected = motion = undefined;
        }),
      ),
    ],
    update,
    draw: () => drawBattle(stage, battle, selected, motion),
    readouts: () => ({
      "Running on": BACKEND_NAMES.ts,
      Turn: `${battle.turn}, ${battle.side}`,
      "Blue health": totalHealth(battle.army("blue")),
      "Red health": totalHealth(battle.army("red")),
    }),
  };
}

function totalHealth(pieces: Piece[]): string {
  return String(pieces.reduce((sum, { health }) => sum + health, 0));
}
