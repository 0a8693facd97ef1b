const play = require("./play.cjs");

console.log(JSON.stringify(play(require("gamestruct"))));
