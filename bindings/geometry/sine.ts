// A sine and cosine that every engine rounds alike, which `Math.sin` and `Math.cos` do not promise.

const QUARTER_TURN = Math.PI / 2;
/** Up to here, subtracting whole quarter turns is as accurate as the angle itself. */
const MAX_DIRECT_ANGLE = 1e9;

/** Sets `turn` to the angle's cosine and sine. Multiples of `Math.PI / 2` give exactly 0 and ±1. */
export function setTurn(turn: { cos: number; sin: number }, radians: number): void {
  const angle = Math.abs(radians) < MAX_DIRECT_ANGLE ? radians : radians % (2 * Math.PI);
  const quarters = Math.floor(angle / QUARTER_TURN + 0.5);
  const x = angle - quarters * QUARTER_TURN;
  // Taylor series. Within an eighth of a turn, the terms left out are below the last bit.
  const s = x * x;
  const sinTail = 1 / 362880 - s * (1 / 39916800 - s * (1 / 6227020800 - s * (1 / 1307674368000)));
  const cosTail =
    1 / 40320 - s * (1 / 3628800 - s * (1 / 479001600 - s * (1 / 87178291200 - s * (1 / 20922789888000))));
  const sin = x - x * s * (1 / 6 - s * (1 / 120 - s * (1 / 5040 - s * sinTail)));
  const cos = 1 - s * (1 / 2 - s * (1 / 24 - s * (1 / 720 - s * cosTail)));
  // The quarter turns, by products with 0 and ±1, since branches on them could not be predicted.
  const sign = 1 - (quarters & 2);
  const odd = quarters & 1;
  turn.cos = sign * ((1 - odd) * cos - odd * sin);
  turn.sin = sign * ((1 - odd) * sin + odd * cos);
}
