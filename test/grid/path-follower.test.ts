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
