import { exercise } from "./exercise.js";

document.querySelector("output").textContent = JSON.stringify(exercise());
