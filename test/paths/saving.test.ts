import { describe, expect, it } from "vitest";
import { PathFollower } from "../../bindings";
import { expectClearOrValid } from "../support/mutation";
import { expectToResume, savedFile, throughText } from "../support/saves";

const SAVED = savedFile("path-follower-v1.json");

function act(follower, below) {
  const points = () => Array.from({ length: below(5) }, () => ({ x: below(4), y: below(4), viaLink: below(5) === 0 }));
  const actions = [
    () => follower.advance(below(30) / 10),
    () => follower.advance(below(4) / 3),
    () => follower.follow(points()),
    () => follower.follow([follower.target, ...points()]),
    () => below(4) === 0 && follower.stop(),
  ];
  actions[below(actions.length)]();
  return [follower.x, follower.y, follower.done, follower.target, follower.remaining];
}

describe("a saved PathFollower", () => {
  it("opens from version 1, and is written the same", () => {
    const follower = PathFollower.fromJSON(SAVED);
    expect(throughText(follower)).toEqual(SAVED);
    follower.advance(5);
    expect([follower.x, follower.y, follower.done]).toEqual([31.5, 32, false]);
  });

  it("goes on as the original would", () => {
    expectToResume({ make: () => new PathFollower([{ x: 0, y: 0 }]), restore: PathFollower.fromJSON, act });
  });

  it("shares no point with its JSON", () => {
    const json = structuredClone(SAVED);
    const follower = PathFollower.fromJSON(json);
    json.path[1].x = follower.toJSON().path[1].y = 99;
    expect(follower.target).toEqual({ x: 2, y: 4 });
  });

  it.each([
    [{ format: undefined }, "This is not a saved path follower"],
    [{ version: 2 }, "saved by a later version"],
    [{ x: null }, "The saved path follower is damaged. Expected json.x to be a finite number, but it is null."],
    [{ path: [] }, "path to have a point"],
    [{ path: [{ x: 1 }] }, "json.path[0].y"],
    [{ next: 5 }, "json.next to be a whole number from 0 to 4"],
    [{ next: 4 }, "where its finished path ends"],
  ])("says what is wrong with %j", (change, message) => {
    expect(() => PathFollower.fromJSON({ ...SAVED, ...change })).toThrow(message);
  });

  it("is refused clearly or has a place and a target, however it is damaged", () =>
    expectClearOrValid({
      damage: (mutator) => mutator.json(SAVED),
      load: PathFollower.fromJSON,
      clear: /damaged|later version/,
      check: ({ x, y, target }) => expect([x, y, target.x, target.y].every(Number.isFinite)).toBe(true),
    }));
});
