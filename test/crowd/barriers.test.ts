// Barriers of agents that cannot be pushed, which are too long for a search of the ways round.
import { describe, expect, it } from "vitest";
import { BACKENDS } from "../support/backends";
import { gridRoom } from "../support/crowd-scenes";
import { distance, Trial } from "../support/crowd-trial";

const SPACING = 10.5;
const range = (length) => Array.from({ length }, (_, index) => index);
const row = (x, from, count) => range(count).map((index) => ({ x, y: from + SPACING * index }));
const arc = (count, gap) =>
  range(count).map((index) => {
    const radius = (SPACING * (count + gap)) / (2 * Math.PI);
    const angle = ((index + (gap + 1) / 2) * SPACING) / radius;
    return { x: 50 - radius - radius * Math.cos(angle), y: radius * Math.sin(angle) };
  });

/** Sends one across x = 50, and tells how it ends and how far it walked. */
function cross(trial, posts, y = 0) {
  for (const post of posts) trial.crowd.add({ ...post, radius: 5, speed: 0, mass: Infinity });
  const [agent, goal] = [trial.add({ x: 20, y, speed: 120 }), { x: 100, y }];
  trial.crowd.moveTo(agent, goal);
  let walked = 0;
  for (let step = 0; step < 600 && agent.status === "moving"; step++) {
    const before = { x: agent.x, y: agent.y };
    trial.step(0.25);
    walked += distance(before, agent);
  }
  return { status: agent.status, gap: distance(agent, goal), walked };
}

describe.each(BACKENDS)("on %s, an agent", { tags: ["soak"] }, (backend) => {
  it.each([
    ["a row of 400", row(50, -1575, 400), 3200],
    ["a wall three thick", [50, 60.5, 71].flatMap((x) => row(x, -2100, 350)), 3250],
  ])("goes round the nearer end of %s", (_, posts, shortest) => {
    const { status, gap, walked } = cross(new Trial(backend), posts);
    expect([status, gap]).toEqual(["arrived", 0]);
    expect(walked).toBeLessThan(1.1 * shortest);
  });

  it("leaves a ring of 400 by its far side", () => {
    expect(cross(new Trial(backend), arc(400, 3))).toMatchObject({ status: "arrived", gap: 0 });
  });

  it("is unreachable in a ring of 400 that is closed", () => {
    const { status, gap } = cross(new Trial(backend), arc(400, 0));
    expect([status, gap < 65]).toEqual(["unreachable", true]);
  });

  it("goes round the far end of a row whose near end meets a wall", () => {
    const trial = new Trial(backend, gridRoom(160, 4400));
    expect(cross(trial, row(50, 6, 400), 1500)).toMatchObject({ status: "arrived", gap: 0 });
  });
});
