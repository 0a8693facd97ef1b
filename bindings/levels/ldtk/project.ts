import type { Rect } from "../../index";
import type { Lattice } from "../cells/tiling";
import { Documents, openDocument, type ReadFile, resolvePath } from "../files/documents";
import { type Fields, quote } from "../files/fields";
import { LoadedLevel } from "../level/level";
import type { Level } from "../level/types";
import { type Definitions, readDefinitions } from "./definitions";
import { readFieldValues } from "./entities";
import { cellsOf, readLayer } from "./layers";

const LAYOUTS = ["Free", "GridVania", "LinearHorizontal", "LinearVertical"];
const USUAL_GRID_SIZE = 16;

/** What the levels of one world have in common. */
interface WorldContext {
  /** Whether levels have a place in the world. In a linear layout each starts at 0, 0. */
  isPlaced: boolean;
  /** For a level with no layers. */
  defaultGridSize: number;
  definitions: Definitions;
  documents: Documents;
}

/** A project that keeps its levels in separate files lists only a summary of each. */
async function openLevel(summary: Fields, documents: Documents): Promise<Fields> {
  const label = `level ${quote(summary.string("identifier"))}`;
  if (summary.has("layerInstances") || !summary.has("externalRelPath")) return summary.named(label);
  const path = resolvePath("", summary.string("externalRelPath"));
  return (await documents.open(path, "an LDtk level", summary.named(label))).named(label);
}

/** Entities are often placed on a finer grid than the ground is, so theirs counts only if there is no other. */
function finestCells(layers: Fields[], area: Rect): Lattice {
  const ofTiles = layers.filter(({ json }) => json.__type !== "Entities");
  const finest = (ofTiles.length > 0 ? ofTiles : layers).reduce((best, layer) => {
    return layer.whole("__gridSize", 1) < best.whole("__gridSize", 1) ? layer : best;
  });
  return cellsOf(finest, area);
}

/** Before LDtk 1.0, levels had only a number. */
function idOf(record: Fields, iid: string, uid: string): string {
  return record.string(iid, record.has(uid) ? String(record.number(uid)) : "");
}

function checkVersion(project: Fields): void {
  const version = String(project.json.jsonVersion);
  if (!/^0\.[0-6]\b/.test(version)) return;
  project.fail(`it is in the format ${version}, from before LDtk 0.7. Open it in a newer LDtk, and save it again`);
}

async function readLevel(summary: Fields, world: WorldContext): Promise<Level> {
  const level = await openLevel(summary, world.documents);
  const area = {
    x: world.isPlaced ? level.number("worldX", 0) : 0,
    y: world.isPlaced ? level.number("worldY", 0) : 0,
    width: level.whole("pxWid", 1),
    height: level.whole("pxHei", 1),
  };
  const layers = level
    .records("layerInstances")
    .map((layer) => layer.named(`layer ${quote(layer.string("__identifier"))}`))
    .reverse(); // LDtk lists the top one first.
  const cells = layers.length > 0 ? finestCells(layers, area) : cellsOf(level, area, world.defaultGridSize);
  return new LoadedLevel({
    name: summary.string("identifier"),
    id: idOf(level, "iid", "uid"),
    depth: level.number("worldDepth", 0),
    neighbors: level.records("__neighbours", []).map((neighbor) => {
      return { id: idOf(neighbor, "levelIid", "levelUid"), direction: neighbor.string("dir") };
    }),
    bounds: area,
    properties: readFieldValues(level),
    orientation: "orthogonal",
    cells,
    layers: layers.map((layer) => readLayer(layer, area, cells, world.definitions)),
    groups: [],
    imageLayers: [],
  });
}

/**
 * Reads every level of an LDtk project, world after world.
 *
 * @param project The file's text, its bytes, or its parsed JSON.
 * @param read Supplies the levels that are saved as separate files.
 * @example
 * const [level] = await readLdtk(await load("game.ldtk"), load);
 * const grid = level.toGrid({ solid: "Collisions" });
 */
export async function readLdtk(project: string | object, read?: ReadFile): Promise<Level[]> {
  const source = openDocument(project, "the project", "an LDtk project");
  checkVersion(source);
  const shared = {
    defaultGridSize: source.whole("defaultGridSize", 1, USUAL_GRID_SIZE),
    definitions: readDefinitions(source),
    documents: new Documents(read),
  };
  const worlds = source
    .records("worlds", [])
    .map((world) => world.named(`world ${quote(world.string("identifier", ""))}`));
  const listed = [source, ...worlds].flatMap((world) => {
    const context = { ...shared, isPlaced: !world.choice("worldLayout", LAYOUTS, "Free").startsWith("Linear") };
    const summaries = world.records("levels", world === source && worlds.length > 0 ? [] : undefined);
    return summaries.map((summary) => ({ summary, context }));
  });
  return Promise.all(listed.map(({ summary, context }) => readLevel(summary, context)));
}
