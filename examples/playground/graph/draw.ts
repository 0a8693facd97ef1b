import type { Graph, Point } from "gamestruct";
import { disc, polyline, ring } from "../drawing/marks";
import { faded, palette } from "../drawing/palette";
import type { Stage } from "../drawing/stage";

const RADIUS = 2.2;

export interface Ends {
  start: number;
  goal: number | undefined;
}

/** Numbers the nodes of `order`, and draws `path` over the roads. */
export function drawGraph(stage: Stage, graph: Graph<Point>, ends: Ends, order: number[], path: number[]): void {
  const pen = stage.begin();
  const placeOf = (id: number): Point => graph.getNode(id);
  pen.fillStyle = palette.floor;
  pen.fillRect(0, 0, stage.world.width, stage.world.height);

  for (const from of graph.nodes()) {
    for (const { to } of graph.arcsFrom(from)) {
      const isInside = order.includes(from) && order.includes(to);
      if (from < to) polyline(pen, [from, to].map(placeOf), 0.35, isInside ? palette.wall : palette.line);
    }
  }
  polyline(pen, path.map(placeOf), 2.2, faded(palette.teal, 0.15));
  polyline(pen, path.map(placeOf), 0.7, palette.teal);

  Object.assign(pen, {
    font: `700 ${RADIUS * 1.1}px system-ui, sans-serif`,
    textAlign: "center",
    textBaseline: "middle",
  });
  for (const id of graph.nodes()) {
    const place = placeOf(id);
    const rank = order.indexOf(id);
    const endColour = id === ends.start ? palette.amber : id === ends.goal ? palette.red : undefined;
    if (endColour) ring(pen, place, RADIUS + 0.7, 0.3, endColour);
    if (rank < 0) disc(pen, place, endColour ? RADIUS : RADIUS * 0.55, endColour ?? palette.wall);
    else {
      disc(pen, place, RADIUS, endColour ?? (path.includes(id) ? palette.teal : palette.blue));
      pen.fillStyle = palette.page;
      pen.fillText(String(rank + 1), place.x, place.y + 0.15);
    }
  }
}
