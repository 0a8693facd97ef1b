const expected = require("./expected.json");
const play = require("./play.cjs");

test("runs on wasm in jsdom", () => {
  expect(navigator.userAgent).toContain("jsdom");
  expect(play(require("gamestruct"))).toEqual(expected);
});
