import type { MovementRange, Point } from "gamestruct";
import { makeField, TERRAIN_COSTS } from "./field";

export const KINDS = {
  knight: { moves: 4, reach: 1, damage: 2, health: 4 },
  archer: { moves: 3, reach: 3, damage: 1, health: 2 },
};
export type Side = "blue" | "red";

export interface Piece extends Point {
  readonly side: Side;
  readonly kind: keyof typeof KINDS;
  health: number;
  hasMoved: boolean;
  hasStruck: boolean;
}

export function isAt(cell: Point): (other: Point) => boolean {
  return ({ x, y }) => x === cell.x && y === cell.y;
}

/** The rules. In its side's turn each piece may move, and then strike. */
export class Battle {
  readonly grid = makeField();
  pieces = [
    newPiece("blue", "knight", 2, 2),
    newPiece("blue", "knight", 2, 4),
    newPiece("blue", "archer", 1, 3),
    newPiece("blue", "archer", 1, 5),
    newPiece("red", "knight", 8, 3),
    newPiece("red", "knight", 9, 5),
    newPiece("red", "archer", 9, 2),
    newPiece("red", "archer", 10, 4),
  ];
  side: Side = "blue";
  turn = 1;

  get winner(): Side | undefined {
    const { side } = this.pieces[0];
    return this.pieces.every((piece) => piece.side === side) ? side : undefined;
  }

  army(side: Side): Piece[] {
    return this.pieces.filter((piece) => piece.side === side);
  }

  /** Where it can end a move. Allies can be passed, but not stood on. */
  destinations(piece: Piece): Point[] {
    return piece.hasMoved ? [] : this.#range(piece).filter((cell) => !this.pieces.some(isAt(cell)));
  }

  /** The enemies that it could strike from a cell. */
  targets(piece: Piece, from: Point = piece): Piece[] {
    const inView = piece.hasStruck ? [] : this.grid.fieldOfView(from, KINDS[piece.kind].reach);
    return this.#enemiesOf(piece).filter((enemy) => inView.some(isAt(enemy)));
  }

  /** Returns the cells on the way. */
  move(piece: Piece, to: Point): Point[] {
    const path = this.#range(piece).pathTo(to);
    Object.assign(piece, { x: to.x, y: to.y, hasMoved: true });
    return path;
  }

  strike(piece: Piece, target: Piece): void {
    piece.hasMoved = piece.hasStruck = true;
    target.health -= KINDS[piece.kind].damage;
    this.pieces = this.pieces.filter(({ health }) => health > 0);
  }

  endTurn(): void {
    this.side = this.side === "blue" ? "red" : "blue";
    if (this.side === "blue") this.turn++;
    for (const piece of this.pieces) piece.hasMoved = piece.hasStruck = false;
  }

  /** Where the computer takes a piece: as far off as it can strike from, or else toward the nearest enemy. */
  bestCell(piece: Piece): Point {
    const toEnemy = this.grid.flowField(this.#enemiesOf(piece), { terrainCosts: TERRAIN_COSTS });
    const worth = (cell: Point): number =>
      toEnemy.costAt(cell.x, cell.y) * (this.targets(piece, cell).length > 0 ? 1 : -1);
    return this.destinations(piece).reduce((best, cell) => (worth(cell) > worth(best) ? cell : best), piece);
  }

  /** Enemies cannot be passed, and a move ends beside one. */
  #range(piece: Piece): MovementRange {
    const blocked = this.#enemiesOf(piece);
    const stopAt = blocked.flatMap((enemy) => this.grid.neighbors(enemy));
    return this.grid.movementRange(piece, KINDS[piece.kind].moves, { blocked, stopAt, terrainCosts: TERRAIN_COSTS });
  }

  #enemiesOf({ side }: Piece): Piece[] {
    return this.army(side === "blue" ? "red" : "blue");
  }
}

function newPiece(side: Side, kind: Piece["kind"], x: number, y: number): Piece {
  return { side, kind, x, y, health: KINDS[kind].health, hasMoved: false, hasStruck: false };
}
