// A frame of a game that keeps its sprites as objects. Moving them is the game's work, and is not timed.
import type { Quadtree, Rect } from "gamestruct";
import { type Contender, onBothBackends, peer, type Trial } from "../harness/types";
import type { BoxFrames } from "../scenes/boxes";
import { seededRandom, shuffledIds } from "../support/random";
import { listTrial, PairList } from "./pair-list";

type Sprite = Rect & { data: number };

/** `setUp` gets the sprites and a callback for pairs, and returns the work of one frame. */
function spriteTrial<Item extends Rect & { data?: number }>(
  input: BoxFrames,
  toItem: (sprite: Sprite) => Item,
  setUp: (items: Item[], visit: (a: Item, b: Item) => void) => () => void,
): Trial {
  const { frames } = input;
  const first = frames[0].boxes;
  const items = Array.from({ length: first.length / 4 }, (_, id) => {
    const [x, y, maxX, maxY] = first.subarray(4 * id, 4 * id + 4);
    return toItem({ x, y, width: maxX - x, height: maxY - y, data: id });
  });
  const list = new PairList(input);
  const step = setUp(items, (a, b) => list.add(a.data as number, b.data as number));
  return {
    ...listTrial(input, list, step),
    before(frame) {
      const { boxes } = frames[frame];
      items.forEach((item, id) => {
        item.x = boxes[4 * id];
        item.y = boxes[4 * id + 1];
      });
    },
  };
}

const asItIs = (sprite: Sprite) => sprite;

/** In each wave a random tenth of the sprites leaves the tree, and comes back in another order. */
function respawn(tree: Quadtree<Sprite>, sprites: Sprite[], waves: number): void {
  const random = seededRandom(53);
  for (let wave = 0; wave < waves; wave++) {
    const leaving = shuffledIds(sprites.length, random).subarray(0, Math.ceil(sprites.length / 10));
    for (const id of leaving) tree.remove(sprites[id]);
    for (const at of shuffledIds(leaving.length, random)) tree.insert(sprites[leaving[at]]);
  }
}

function quadtreeAfter(waves: number): Contender<BoxFrames>[] {
  return onBothBackends<BoxFrames>(async (input, backend) => {
    const tree = new (await import("gamestruct")).Quadtree<Sprite>({ backend });
    return spriteTrial(input, asItIs, (sprites, visit) => {
      for (const sprite of sprites) tree.insert(sprite);
      respawn(tree, sprites, waves);
      return () => {
        tree.updateAll();
        tree.forEachPair(visit);
      };
    });
  });
}

export const ourQuadtree = quadtreeAfter(0);
export const ourRespawnedQuadtree = quadtreeAfter(20);

export const ourCollide = onBothBackends<BoxFrames>(async (input, backend) => {
  const { collide } = await import("gamestruct");
  return spriteTrial(input, asItIs, (sprites, visit) => () => collide(sprites, visit, { backend }));
}, " (collide)");

export const quadtreeTs = peer<BoxFrames>("quadtree-ts", async (input) => {
  const { Quadtree, Rectangle } = await import("@timohausmann/quadtree-ts");
  const side = input.frames[0].boxes.reduce((most, value) => Math.max(most, value));
  // Its default of four levels would leave dozens of sprites in each leaf.
  const tree = new Quadtree<InstanceType<typeof Rectangle<number>>>({ width: side, height: side, maxLevels: 8 });
  return spriteTrial(
    input,
    (sprite) => new Rectangle<number>(sprite),
    (sprites, visit) => () => {
      tree.clear();
      for (const sprite of sprites) tree.insert(sprite);
      for (const a of sprites) {
        for (const b of tree.retrieve(a)) if ((a.data as number) < (b.data as number) && overlap(a, b)) visit(a, b);
      }
    },
  );
});

function overlap(a: Rect, b: Rect): boolean {
  return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;
}
