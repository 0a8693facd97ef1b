import { commit } from "./commit";
import { AWAKE, FLAGS, TAG_LENGTH } from "./constants";
import { solveContacts } from "./contacts";
import { drive } from "./drive";

/** The phases of a substep that follow `sortBodies` and `findNeighbours`. A body falls asleep unless one keeps it awake. */
export function moveBodies(bodies: Bodies, awakeCount: i32): void {
  for (let index = 0; index < awakeCount; index++) {
    const body = bodies.awake[index];
    bodies.tags[bodies.ids[body] * TAG_LENGTH + FLAGS] &= ~AWAKE;
    drive(bodies, body);
  }
  solveContacts(bodies, awakeCount);
  for (let index = 0; index < awakeCount; index++) commit(bodies, bodies.awake[index]);
}
