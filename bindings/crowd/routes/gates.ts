// Widens the turns of a new route, so that a group does not file into one lane at each.
import type { Point } from "../../geometry/shapes";
import type { Body, Ground } from "../ground/ground";
import type { Walls } from "../ground/walls";
import { distance, type Waypoint } from "./waypoint";

/** Each try is this share of the one before, down to a radius. */
const NARROWING = 0.6;
/** Lines to and from a gate's end keep this share of the radius from the walls. */
const CLEARANCE = 0.5;

function isNoDearer(ground: Ground, turn: Waypoint, end: Point, { terrain }: Body): boolean {
  const cost = ground.costAt(turn, terrain);
  const middle = { x: (turn.x + end.x) / 2, y: (turn.y + end.y) / 2 };
  return ground.costAt(end, terrain) <= cost && ground.costAt(middle, terrain) <= cost;
}

/** 1 or -1, by the way that the route bends there; 0 at its end. */
function bendAt({ x, y, onwardX, onwardY, next }: Waypoint): number {
  return next ? (onwardX * (next.y - y) > onwardY * (next.x - x) ? 1 : -1) : 0;
}

export function openGates(ground: Ground, walls: Walls, from: Point, route: Waypoint, width: number, body: Body): void {
  const clearance = CLEARANCE * body.radius;
  let lastBend = 0;
  for (let before = from, turn = route; turn.next; lastBend = bendAt(turn), before = turn, turn = turn.next) {
    const { next, onwardX, onwardY } = turn;
    const onward = Math.sqrt(onwardX * onwardX + onwardY * onwardY);
    if (turn.viaLink || next.viaLink || onward === 0) continue;
    const bend = bendAt(turn);
    // Where a route zigzags, a gate longer than its legs would swing the group from side to side.
    const legBefore = lastBend === -bend ? distance(before, turn) : Infinity;
    const legAfter = bendAt(next) === -bend ? distance(turn, next) : Infinity;
    for (let length = Math.min(width, legBefore, legAfter); length >= body.radius; length *= NARROWING) {
      const scale = (bend * length) / onward;
      const end = { x: turn.x + scale * onwardY, y: turn.y - scale * onwardX };
      if (!isNoDearer(ground, turn, end, body) || walls.fit(end, body) !== end) continue;
      const isSeen = (point: Point): boolean => walls.isClear(point, end, clearance, body);
      if (!isSeen(turn) || !isSeen(before) || !walls.isClear(end, next, clearance, body)) continue;
      turn.gateX = end.x - turn.x;
      turn.gateY = end.y - turn.y;
      break;
    }
  }
}
