import { Polygon } from "/dist/index.js";
import { NavMesh } from "/dist/navmesh.js";
import { walkTheYard } from "./yard.js";

document.querySelector("output").textContent = JSON.stringify(walkTheYard(Polygon, NavMesh));
