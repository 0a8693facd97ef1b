// Puts rows of minX, minY, maxX, maxY into the form that each peer likes best.
import type Flatbush from "flatbush";
import type { BBox } from "rbush";

export interface BushItem extends BBox {
  id: number;
}

export function bushItems(boxes: Float64Array, from = 0, to = boxes.length / 4): BushItem[] {
  return Array.from({ length: to - from }, (_, offset) => {
    const id = from + offset;
    return { minX: boxes[4 * id], minY: boxes[4 * id + 1], maxX: boxes[4 * id + 2], maxY: boxes[4 * id + 3], id };
  });
}

export function boxArrays(boxes: Float64Array, from: number, to?: number): number[][] {
  return bushItems(boxes, from, to).map(({ minX, minY, maxX, maxY }) => [minX, minY, maxX, maxY]);
}

export async function flatbushMaker(): Promise<(boxes: Float64Array) => Flatbush> {
  const { default: Index } = await import("flatbush");
  return (boxes) => {
    const index = new Index(boxes.length / 4);
    for (let at = 0; at < boxes.length; at += 4) index.add(boxes[at], boxes[at + 1], boxes[at + 2], boxes[at + 3]);
    index.finish();
    return index;
  };
}
