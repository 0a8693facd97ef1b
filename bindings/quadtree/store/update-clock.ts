// When items were updated. It tells a motion that a mover has yet to feel from one that is long past.
import { STATIC } from "../../../assembly/quadtree/constants";
import type { ItemColumns } from "../kernel/columns";

export class UpdateClock {
  #now = 0;
  /** The times of the last two updates in bulk, which are those of every item that is not static. */
  #lastInBulk = 0;
  #previousInBulk = 0;

  added({ updateTimes }: ItemColumns, id: number): void {
    updateTimes[2 * id] = updateTimes[2 * id + 1] = this.#now;
  }

  updated({ updateTimes }: ItemColumns, id: number): void {
    updateTimes[2 * id + 1] = updateTimes[2 * id];
    updateTimes[2 * id] = ++this.#now;
  }

  updatedAll(): void {
    this.#previousInBulk = this.#lastInBulk;
    this.#lastInBulk = ++this.#now;
  }

  /** Whether the mover has been updated twice, or was added, since the item's last update. */
  isLongPast({ updateTimes, flags }: ItemColumns, id: number, mover: number): boolean {
    const itemAt = Math.max(updateTimes[2 * id], flags[id] & STATIC ? 0 : this.#lastInBulk);
    const alone = +(updateTimes[2 * mover] >= itemAt) + +(updateTimes[2 * mover + 1] >= itemAt);
    const inBulk = flags[mover] & STATIC ? 0 : +(this.#lastInBulk >= itemAt) + +(this.#previousInBulk >= itemAt);
    return alone + inBulk >= 2;
  }
}
