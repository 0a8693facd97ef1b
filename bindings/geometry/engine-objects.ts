// Tells the objects of Phaser and Pixi whose x, y, width and height are not their rectangle. Neither engine is imported,
// and minifiers rename classes, so each kind is known by methods that a game's own objects do not have.
import type { Rect } from "./shapes";
import { ENGINE_ROUNDING } from "./tolerances";

/** What an object turned out to be, and a sentence on how to mend that. */
export interface LookAlike {
  is: string;
  advice: string;
}

/** The members that are read here. Any of them may be missing. */
interface EngineObject extends Rect {
  [member: string]: unknown;
  getBounds(): Rect;
  getLocalBounds(): Rect;
  updateLocalTransform(): void;
  transform: { updateLocalTransform(): void };
  localTransform: Record<"a" | "b" | "c" | "d" | "tx" | "ty", number>;
}

const BOUNDS = "(object) => object.getBounds()";

/** `shapeOf` is the source of a function from such an object to its shape. */
export function mendedBy(is: string, shapeOf: string): LookAlike {
  return { is, advice: `Read it with this, or pass what this returns: shapeOf: ${shapeOf}` };
}

/** Undefined for a game's own object, and for an engine's whose fields are its shape just now. */
export function engineLookAlike(shape: object): LookAlike | undefined {
  const object = shape as EngineObject;
  return object.getBounds === undefined ? withoutBounds(object) : withBounds(object);
}

/** A game's own classes often have `getBounds`, so this is kept short: it only tells the kind. */
function withBounds(object: EngineObject): LookAlike | undefined {
  if (object.willRender && object.setInteractive) return phaserObject(object);
  if (object.getCollisionGroup && object.setCollisionCallback) return phaserTile(object);
  if (object.isCircle && object.setCircle && object.hitTest) return roundBody();
  if (object.toGlobal && object.updateTransform) return pixiObject(object);
  if (object.getTangentAt && object.getSpacedPoints) return mendedBy("a Phaser curve", BOUNDS);
  return object.contains ? pixiFigure(object) : undefined;
}

function phaserObject(object: EngineObject): LookAlike | undefined {
  const isEmpty = object.type === "Container" && object.width === 0 && object.height === 0;
  return !isEmpty && isAt(object, object.getBounds()) ? undefined : misplaced(`Phaser ${object.type}`, object);
}

function phaserTile(tile: EngineObject): LookAlike | undefined {
  return isAt(tile, tile.getBounds()) ? undefined : misplaced("Phaser tile", tile);
}

function roundBody(): LookAlike {
  const shapeOf = "({ center, halfWidth }) => ({ x: center.x, y: center.y, radius: halfWidth })";
  return mendedBy("a round arcade body of Phaser's", shapeOf);
}

function withoutBounds(object: EngineObject): LookAlike | undefined {
  const isGameObject = object.willRender && object.setInteractive;
  if (!(isGameObject || (object.getPoints && object.setTo))) return undefined;
  if (object.intensity !== undefined && object.radius !== undefined && object.displayOriginX !== undefined) {
    return mendedBy("a Phaser light, whose x, y is its centre", "({ x, y, radius }) => ({ x, y, radius })");
  }
  if (!isGameObject) return phaserFigure(object);
  // Phaser gives these no size, so one that is there is the game's own.
  if (object.type === "Graphics" && object.width !== undefined) return undefined;
  const advice = "Give a shapeOf that returns the rectangle or circle that it covers, or pass that shape.";
  return { is: `a Phaser ${object.type}, which does not know its bounds`, advice };
}

/** One of `Phaser.Geom`, whose rectangle and circle are shapes as they are. */
function phaserFigure(figure: EngineObject): LookAlike | undefined {
  if (figure.getMinorRadius) {
    return mendedBy("a Phaser ellipse, whose x, y is its centre", "(oval) => new Polygon(oval.getPoints(32))");
  }
  if (figure.x !== undefined) return undefined;
  if (figure.getPointA) return mendedBy("a Phaser line", "(line) => new Polygon([line.getPointA(), line.getPointB()])");
  if (figure.points) return { is: "a Phaser polygon", advice: "Use the pieces of Polygon.split(polygon.points)." };
  const corners = "[1, 2, 3].map((i) => ({ x: t['x' + i], y: t['y' + i] }))";
  return figure.x3 === undefined ? undefined : mendedBy("a Phaser triangle", `(t) => new Polygon(${corners})`);
}

/** Pixi's rectangles and its circle are shapes as they are. */
function pixiFigure(figure: EngineObject): LookAlike | undefined {
  // Before version 8, a figure's type is a number, and an ellipse has its radii as `width` and `height`.
  const isOldEllipse = figure.type === 3 && Object.keys(figure).join() === "x,y,width,height,type";
  const type = isOldEllipse ? "ellipse" : figure.strokeContains && figure.copyTo && figure.type;
  if (type !== "ellipse" && type !== "triangle" && type !== "polygon") return undefined;
  return {
    is: `a Pixi ${type}`,
    advice: `Make a Polygon of its outline, or take the box round it with shapeOf: ${BOUNDS}`,
  };
}

function misplaced(kind: string, { x, y, width, height }: Rect): LookAlike {
  return mendedBy(
    `a ${kind} whose x, y, width and height, ${x}, ${y}, ${width} and ${height}, are not its rectangle`,
    BOUNDS,
  );
}

function pixiObject(object: EngineObject): LookAlike | undefined {
  if (typeof object.getLocalBounds !== "function" || isAtItsPlaceInParent(object)) return undefined;
  const { is, advice } = misplaced("Pixi object", object);
  return { is, advice: `If its parent moves, as a camera does, use the recipe pixiShape in the manual. ${advice}` };
}

/** Pixi's own `getBounds` is on the screen, while a game's x and y are in the parent, which scrolls. */
function isAtItsPlaceInParent(object: EngineObject): boolean {
  const { x, y, width, height } = object.getLocalBounds();
  // An empty container has no rectangle at all.
  if (width === 0 && height === 0 && !object.renderPipeId) return false;
  // Before version 8, the transform is an object of its own.
  ("updateLocalTransform" in (object as object) ? object : object.transform).updateLocalTransform();
  const { a, b, c, d, tx, ty } = object.localTransform;
  return isAt(object, {
    x: a * x + c * y + tx + Math.min(a * width, 0) + Math.min(c * height, 0),
    y: b * x + d * y + ty + Math.min(b * width, 0) + Math.min(d * height, 0),
    width: Math.abs(a * width) + Math.abs(c * height),
    height: Math.abs(b * width) + Math.abs(d * height),
  });
}

function isAt({ x, y, width, height }: Rect, bounds: Rect): boolean {
  const error = Math.max(
    Math.abs(bounds.x - x),
    Math.abs(bounds.y - y),
    Math.abs(bounds.width - width),
    Math.abs(bounds.height - height),
  );
  return error <= ENGINE_ROUNDING * (Math.abs(x) + Math.abs(y) + width + height);
}
