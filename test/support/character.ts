export const up = { x: 0, y: -1 };

/** The manual's loop for a character. Each call of the result is one frame, and gives its `Move`. */
export function character(tree, body, options = {}) {
  const state = { fall: 0 };
  const frame = (run = 0, { jump = 0, ...now } = {}) => {
    state.fall = jump ? -jump : state.fall + 0.5;
    const moved = tree.move(body, run, state.fall, { up, snap: 4, ...options, ...now });
    body.x += moved.dx;
    body.y += moved.dy;
    if (tree.has(body)) tree.update(body);
    if (state.fall > 0 ? moved.floor : moved.hits.some((hit) => hit.normalY > 0)) state.fall = 0;
    return moved;
  };
  return frame;
}

/** The results of `count` calls. */
export const times = (count, call) => Array.from({ length: count }, (_, i) => call(i));
