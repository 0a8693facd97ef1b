import * as gamestruct from "gamestruct";
import play from "./play.cjs";

console.log(JSON.stringify(play(gamestruct)));
