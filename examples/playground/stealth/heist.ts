import { type Agent, type Backend, Crowd, type Point, penetration, Quadtree, type Shape } from "gamestruct";
import { NavMesh } from "gamestruct/navmesh";
import { Guard } from "./guard";
import { ENTRANCE, GEM, GUARDS, MUSEUM, makeCrate, makeDoor, makeWalls } from "./museum";

export const THIEF = { radius: 0.9, speed: 12 };
/** Bodies do not overlap, so a guard catches the thief from this far off. */
const ARMS_LENGTH = 0.4;

/** One set of shapes serves twice: in a mesh for walking, and in a quadtree for light and sight. */
export class Heist {
  readonly door = makeDoor();
  readonly crate = makeCrate();
  readonly walls = makeWalls();
  readonly mesh = new NavMesh(MUSEUM, [...this.walls, this.door, this.crate]);
  readonly guards: Guard[];
  scenery: Quadtree<Shape>;
  crowd: Crowd;
  thief: Agent;
  hasGem = false;
  stolen = 0;
  caught = 0;

  constructor(backend: Backend) {
    this.scenery = this.#makeScenery(backend);
    this.crowd = new Crowd(this.mesh, { backend });
    this.thief = this.crowd.add({ ...ENTRANCE, ...THIEF });
    this.guards = GUARDS.map(({ beat, ...body }) => new Guard(this.crowd.add({ ...beat[0], ...body }), beat));
  }

  setBackend(backend: Backend): void {
    this.scenery = this.#makeScenery(backend);
    this.crowd = Crowd.fromJSON(this.crowd.toJSON(), this.mesh, { backend });
    this.thief = this.crowd.get(this.thief.id) as Agent;
    for (const guard of this.guards) guard.body = this.crowd.get(guard.body.id) as Agent;
  }

  swingDoor(rotation: number): void {
    this.door.rotation = rotation;
    this.#noteMoved(this.door);
  }

  /** It slides along whatever is in its way. */
  dragCrate(to: Point): void {
    const { crate } = this;
    const { dx, dy } = this.scenery.move(crate, to.x - crate.x, to.y - crate.y);
    crate.x += dx;
    crate.y += dy;
    this.#noteMoved(crate);
  }

  step(seconds: number): void {
    const { crowd, thief } = this;
    for (const guard of this.guards) guard.think(crowd, this.scenery, thief, seconds);
    crowd.step(seconds);
    const reach = { x: thief.x, y: thief.y, radius: thief.radius + ARMS_LENGTH };
    if (this.guards.some(({ body, seesThief }) => seesThief && penetration(body, reach))) {
      this.caught++;
      this.hasGem = false;
      crowd.stop(thief);
      crowd.place(thief, ENTRANCE);
      for (const guard of this.guards) guard.returnToPost(crowd);
    } else if (penetration(thief, GEM)) this.hasGem = true;
    else if (this.hasGem && penetration(thief, { ...ENTRANCE, radius: 2 })) {
      this.stolen++;
      this.hasGem = false;
    }
  }

  #noteMoved(shape: Shape): void {
    this.mesh.update(shape);
    this.scenery.update(shape);
  }

  #makeScenery(backend: Backend): Quadtree<Shape> {
    const scenery = new Quadtree<Shape>({ backend });
    for (const shape of [...this.walls, this.door, this.crate]) scenery.insert(shape);
    return scenery;
  }
}
