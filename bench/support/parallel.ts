import { availableParallelism } from "node:os";

/** Works on as many items at once as there are cores. For work that is not timed. */
export async function inParallel<Item>(items: Item[], work: (item: Item) => Promise<unknown>): Promise<void> {
  const waiting = items.values();
  const drain = async () => {
    for (const item of waiting) await work(item);
  };
  await Promise.all(Array.from({ length: availableParallelism() }, drain));
}
