import fc from "fast-check";
import { expect, it } from "vitest";
import { JUNCTION, Network, NONE } from "../../bindings/graph/network";

const NODES = 6;
const node = fc.nat(NODES - 1);

it("knows the way on from every arc, after any edits", () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(node, node), { maxLength: 120, size: "max" }), (toggles) => {
      const network = new Network();
      for (let index = 0; index < NODES; index++) network.place(index, 0, 0);
      let held = [];
      for (const [from, to] of toggles) {
        const found = held.find((it) => it.from === from && it.to === to);
        if (found) network.remove(found.arc);
        held = found ? held.filter((it) => it !== found) : [...held, { from, to, arc: network.connect(from, to, 1) }];
        const expected = held.map(({ from, to }) => {
          const ways = held.filter((it) => it.from === to && it.to !== from);
          return ways.length > 1 || held.filter((it) => it.to === to).length > 2 ? JUNCTION : (ways[0]?.arc ?? NONE);
        });
        expect(held.map(({ arc }) => network.waysOn[arc])).toEqual(expected);
      }
    }),
  );
});
