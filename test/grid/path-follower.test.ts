import { expect, test } from "vitest";
import { PathFollower } from "../../bindings";

const at = (x, y) => ({ x, y });
const state = ({ x, y, done, target }) => [x, y, done, target];

test("it carries what is left over round corners and stops at the end", () => {
  const walker = new PathFollower([at(0, 0), at(2, 0), at(2, 0), at(2, 4)]);
  expect(state(walker)).toEqual([0, 0, false, at(2, 0)]);
  walker.advance(3);
  expect(state(walker)).toEqual([2, 1, false, at(2, 4)]);
  walker.advance(Infinity);
  expect(state(walker)).toEqual([2, 4, true, at(2, 4)]);
});

test("small moves that add up to the length arrive", () => {
  const walker = new PathFollower([at(0, 0), at(1, 0)]);
  for (let i = 0; i < 10; i++) walker.advance(0.1);
  expect(state(walker)).toEqual([1, 0, true, at(1, 0)]);
});

test("a new path is taken up with no jump", () => {
  const walker = new PathFollower([at(0, 0), at(1, 0), at(2, 0)]);
  walker.advance(0.25);
  walker.follow([walker.target, at(1, 5)]);
  expect(state(walker)).toEqual([0.25, 0, false, at(1, 0)]);
  walker.advance(1.75);
  expect(state(walker)).toEqual([1, 1, false, at(1, 5)]);
});

test("an empty path stops it at its target", () => {
  const walker = new PathFollower([at(0, 0), at(1, 0), at(2, 0)]);
  walker.advance(0.5);
  walker.follow([]);
  walker.advance(9);
  expect(state(walker)).toEqual([1, 0, true, at(1, 0)]);
});

test("remaining starts at the last point passed, also after a new path from the target", () => {
  const walker = new PathFollower([at(0, 0), at(2, 0), at(6, 0), at(6, 3)]);
  expect(walker.remaining).toEqual([at(0, 0), at(2, 0), at(6, 0), at(6, 3)]);
  walker.advance(3);
  walker.remaining[0].x = 9;
  expect(walker.remaining).toEqual([at(2, 0), at(6, 0), at(6, 3)]);
  walker.follow([walker.target, at(7, 7)]);
  expect(walker.remaining).toEqual([at(2, 0), at(6, 0), at(7, 7)]);
  walker.follow([at(3, 1), at(0, 1)]);
  expect(walker.remaining).toEqual([at(3, 1), at(0, 1)]);
  walker.advance(Infinity);
  expect(walker.remaining).toEqual([]);
});

test("stop halts it between points, and a new path leads on from there", () => {
  const walker = new PathFollower([at(0, 0), at(9, 0)]);
  walker.advance(2.25);
  walker.stop();
  walker.advance(5);
  expect([state(walker), walker.remaining]).toEqual([[2.25, 0, true, at(2.25, 0)], []]);
  walker.follow([at(2, 0), at(2, 4)]);
  expect(walker.remaining).toEqual([at(2, 0), at(2, 4)]);
  walker.advance(1.25);
  expect(state(walker)).toEqual([2, 1, false, at(2, 4)]);
});

test("it takes links at once on reaching their start, using no distance", () => {
  const linked = (x, y) => ({ x, y, viaLink: true });
  const path = [at(0, 0), at(2, 0), linked(50, 0), linked(70, 0), at(70, 4)];
  const walker = new PathFollower(path);
  walker.advance(1.5);
  expect([walker.x, walker.remaining]).toEqual([1.5, path]);
  walker.advance(0.5);
  expect(state(walker)).toEqual([70, 0, false, at(70, 4)]);
  // A first point has no point before it, so the unit walks there.
  walker.follow([linked(80, 0), linked(0, 0), at(0, 9)]);
  expect(walker.x).toBe(70);
  walker.advance(11);
  expect(state(walker)).toEqual([0, 1, false, at(0, 9)]);
  expect(state(new PathFollower([at(0, 0), linked(5, 5)]))).toEqual([5, 5, true, at(5, 5)]);
});

test("it shares no point with its caller", () => {
  const path = [at(0, 0), at(4, 0)];
  const walker = new PathFollower(path);
  path[1].x = walker.target.y = 9;
  expect(walker.target).toEqual(at(4, 0));
  expect(new PathFollower([at(3, 3)]).done).toBe(true);
});

test("bad input is refused and changes nothing", () => {
  expect(() => new PathFollower([])).toThrow(/path to have a point/);
  const walker = new PathFollower([at(0, 0), at(4, 0)]);
  expect(() => walker.advance(-1)).toThrow(/distance .* it is -1\./);
  expect(() => walker.follow([at(1, 1), at(NaN, 0)])).toThrow(/path\[1\].x .* it is NaN\./);
  expect(state(walker)).toEqual([0, 0, false, at(4, 0)]);
});
