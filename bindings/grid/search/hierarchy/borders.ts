// Chooses the portals on the line of cells that two clusters share.
import { LINK_IN, LINK_OUT } from "../../../../assembly/grid/constants";
import type { Box } from "../../../generated/grid";
import type { Layer } from "../../map/layer";
import { STEP_X, STEP_Y } from "../../map/moves";
import { pack } from "../../map/points";

/** Each run of cells is cut into equal pieces no longer than this. */
const MAX_PIECE = 9;
/**
 * A cell gets another portal if the walk along the line to this one costs more than this many steps on its own ground.
 */
const MAX_DETOUR = 4.5;
/** A crossing with a wall before or behind it counts as this many times dearer. */
const WALL_PENALTY = 8;
/** A crossing that needs a slanting step counts as this many times dearer, so that a door is crossed at its middle. */
const SLANT_PENALTY = 1.25;

/**
 * The portals of a line, as packed points. Every open cell of the line leads along it to a portal and back, so no way
 * from cluster to cluster is lost.
 */
export function portalsOnLine(layer: Layer, x: number, y: number, along: number, length: number): number[] {
  const { lattice } = layer;
  const first = lattice.cellAt(x, y);
  const step = lattice.neighbour(0, along);
  const across = lattice.neighbour(0, along ^ 1);
  const cellAt = (index: number): number => first + index * step;
  const costAt = (index: number): number => layer.costOf(cellAt(index));
  const portals: number[] = [];

  /** The cost of the cheapest of the three cells on one side of the line, since a road may cross at a slant. */
  const costBeside = (cell: number, wallCost: number): number => {
    const costOf = (other: number): number => (layer.openBit(other) ? layer.costOf(other) : wallCost);
    return Math.min(costOf(cell), SLANT_PENALTY * costOf(cell - step), SLANT_PENALTY * costOf(cell + step));
  };

  const crossingCost = (index: number): number => {
    const cost = costAt(index);
    const cell = cellAt(index);
    return 2 * cost + costBeside(cell - across, WALL_PENALTY * cost) + costBeside(cell + across, WALL_PENALTY * cost);
  };

  /** The first cell, going from `portal` to `end`, that is too far from it; -1 if none is. */
  const firstTooFar = (portal: number, end: number): number => {
    const toward = end > portal ? 1 : -1;
    for (let index = portal, between = 0; index !== end; ) {
      between += costAt(index);
      index += toward;
      if (between > MAX_DETOUR * costAt(index)) return index;
    }
    return -1;
  };

  // The portal is the cheapest crossing, so that roads are found, and of those the nearest to the middle.
  const cover = (low: number, high: number): void => {
    const offCentre = (index: number): number => Math.abs(2 * index - low - high);
    let portal = low;
    for (let index = low + 1, least = crossingCost(low); index <= high; index++) {
      const cost = crossingCost(index);
      if (cost > least || (cost === least && offCentre(index) >= offCentre(portal))) continue;
      least = cost;
      portal = index;
    }
    portals.push(pack(x + portal * STEP_X[along], y + portal * STEP_Y[along]));
    const before = firstTooFar(portal, low);
    const after = firstTooFar(portal, high);
    if (before >= 0) cover(low, before);
    if (after >= 0) cover(after, high);
  };

  const leadsOn = (cell: number): boolean =>
    layer.openBit(cell + step) === 1 &&
    !(((layer.flagsOf(cell) >> along) | (layer.flagsOf(cell + step) >> (along ^ 2))) & 1);

  for (let low = 0, end = 1; low < length; low = end++) {
    if (!layer.openBit(cellAt(low))) continue;
    while (end < length && leadsOn(cellAt(end - 1))) end++;
    const pieces = Math.ceil((end - low) / MAX_PIECE);
    const cut = (piece: number): number => low + Math.round((piece * (end - low)) / pieces);
    for (let piece = 0; piece < pieces; piece++) cover(cut(piece), cut(piece + 1) - 1);
  }
  return portals;
}

/** The open cells of a box at which a link starts or ends, as packed points. */
export function linkEndsIn(layer: Layer, { left, top, right, bottom }: Box): number[] {
  const ends: number[] = [];
  for (let y = top; y <= bottom && layer.linkCount > 0; y++) {
    for (let x = left, cell = layer.lattice.cellAt(x, y); x <= right; x++, cell++) {
      if (layer.flagsOf(cell) & (LINK_IN | LINK_OUT) && layer.openBit(cell)) ends.push(pack(x, y));
    }
  }
  return ends;
}
