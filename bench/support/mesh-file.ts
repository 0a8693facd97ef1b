// Reads the .mesh files, version 3, and their scenarios, of the Iron Harvest benchmarks (benchmarks.pathfinding.ai).
import type { Point } from "gamestruct";
import { fail, filledLines, type Line, type MovingAiQuery, quote, RELATIVE_ERROR } from "./movingai";

/** The corners of each open face. An error names the file and the line. */
export function parseMesh(text: string, fileName: string): Point[][] {
  const lines = filledLines(text, fileName);
  const lineAt = (index: number, what: string): Line =>
    lines[index] ?? fail(lines[lines.length - 1], `The file ends before ${what}.`);
  if (lines[0].text.toLowerCase() !== "mesh") fail(lines[0], `Expected "mesh", but found ${quote(lines[0].text)}.`);
  const version = lineAt(1, "its version");
  if (Number(version.text) !== 3) fail(version, `Expected version 3, but found ${quote(version.text)}.`);
  const counts = lineAt(2, "its counts");
  const [vertexCount, faceCount] = numbersOf(counts, 2, "the counts of vertices and faces");
  if (![vertexCount, faceCount].every((count) => Number.isInteger(count) && count >= 0)) {
    fail(counts, `The counts must be whole numbers, 0 or more, not ${quote(counts.text)}.`);
  }
  const end = 3 + vertexCount + faceCount;
  lineAt(end - 1, `its ${vertexCount} vertices and ${faceCount} faces do`);
  if (lines.length > end) fail(lines[end], `The ${vertexCount} vertices and ${faceCount} faces end before this line.`);

  const vertices = lines.slice(3, 3 + vertexCount).map((line) => {
    const [x, y] = numbersOf(line, 2, "the x and y of a vertex");
    return { x, y };
  });
  return lines.slice(3 + vertexCount).flatMap((line) => {
    const [isOpen, count, ...rest] = numbersOf(line, 5, "a face: 1 or 0, its number of corners, and their vertices");
    if (isOpen !== 0 && isOpen !== 1) fail(line, `A face starts with 1 if it is open, or 0, and not ${isOpen}.`);
    if (!(count >= 3 && count <= rest.length)) fail(line, `This face cannot have ${count} corners.`);
    const corners = rest
      .slice(0, count)
      .map(
        (number) => vertices[number - 1] ?? fail(line, `There is no vertex ${number}; they are 1 to ${vertexCount}.`),
      );
    return isOpen ? [corners] : [];
  });
}

/** The columns are those of a Moving AI scenario, with fractions. */
export function parseMeshScenario(text: string, fileName: string): MovingAiQuery[] {
  const [first, ...rows] = filledLines(text, fileName);
  if (!/^version\s+1(\.0+)?$/i.test(first.text)) fail(first, `Expected "version 1", but found ${quote(first.text)}.`);
  if (rows.length === 0) fail(first, "No queries follow this line.");
  return rows.map(({ text: row, place }) => {
    // Counted from the end, since the name of the map may hold spaces.
    const fields = row.split(/\s+/).slice(4).slice(-5).join(" ");
    const expected = "a bucket, map, width and height, and then start x, start y, goal x, goal y and length";
    const [startX, startY, goalX, goalY, length] = numbersOf({ text: fields, place }, 5, expected);
    const [start, goal] = [
      { x: startX, y: startY },
      { x: goalX, y: goalY },
    ];
    return { start, goal, length, tolerance: length * RELATIVE_ERROR };
  });
}

function numbersOf(line: Line, least: number, expected: string): number[] {
  const numbers = line.text.split(/\s+/).map(Number);
  if (numbers.length >= least && numbers.every(Number.isFinite)) return numbers;
  return fail(line, `Expected ${expected}, but found ${quote(line.text)}.`);
}
