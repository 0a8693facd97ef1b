import { PackedQuadtree } from "gamestruct";
import { duration, whole } from "../../bench/support/format";
import { seededRandom } from "../../bench/support/random";
import { compare, heading, onBothBackends, timed } from "./terminal";

const BALLS = 1000;
const FRAMES = 120;
const ROOM = 800;

export function bounceBalls(): boolean {
  heading("2. Collision", `${whole(BALLS)} balls bounce for ${FRAMES} frames. Which touch, in each frame?`);
  const frames = simulate();

  const runs = onBothBackends((backend) => {
    const tree = new PackedQuadtree({ backend });
    tree.load(frames[0], { format: "circle" });
    return () =>
      frames.map((balls) => {
        tree.updateAll(balls, { format: "circle" });
        return tree.pairs().length / 2;
      });
  }, 4);
  runs.push(timed("double loop", () => frames.map(countByDoubleLoop)));

  const agree = compare(runs, (counts) => `${whole(counts.reduce((sum, count) => sum + count))} collisions`);
  console.log(`  That is ${duration(runs[0].ms / FRAMES)} a frame on wasm, out of the 16.7 ms that 60 Hz allows.`);
  return agree;
}

/** Each frame holds x, y and radius of every ball. They bounce off the walls and pass through each other. */
function simulate(): Float64Array[] {
  const random = seededRandom(2);
  const speed = () => 6 * random() - 3;
  const balls = Array.from({ length: BALLS }, () => ({
    x: random() * ROOM,
    y: random() * ROOM,
    radius: 3 + 5 * random(),
    speedX: speed(),
    speedY: speed(),
  }));
  return Array.from({ length: FRAMES }, () => {
    const frame = new Float64Array(3 * BALLS);
    balls.forEach((ball, id) => {
      ball.x += ball.speedX;
      ball.y += ball.speedY;
      if (ball.x < 0 || ball.x > ROOM) ball.speedX *= -1;
      if (ball.y < 0 || ball.y > ROOM) ball.speedY *= -1;
      frame.set([ball.x, ball.y, ball.radius], 3 * id);
    });
    return frame;
  });
}

function countByDoubleLoop(balls: Float64Array): number {
  let count = 0;
  for (let a = 0; a < balls.length; a += 3) {
    for (let b = a + 3; b < balls.length; b += 3) {
      const dx = balls[a] - balls[b];
      const dy = balls[a + 1] - balls[b + 1];
      const reach = balls[a + 2] + balls[b + 2];
      if (dx * dx + dy * dy <= reach * reach) count++;
    }
  }
  return count;
}
