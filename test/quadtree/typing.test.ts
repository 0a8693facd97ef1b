import { resolve } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";

// An expected error that does not occur is itself an error.
const SOURCE = `
import { collide } from "../../bindings";
declare const balls: { x: number; y: number; radius: number; spin: number }[];
declare const actors: Set<{ body: { x: number; y: number }; name: string }>;
collide(balls, (a, b) => a.spin + b.spin);
collide(balls, balls, (a, b) => a.spin + b.spin, { touching: false });
collide(actors, (a, b) => a.name + b.name, { shapeOf: (actor) => actor.body });
collide(balls, actors, (a, b) => a.spin + b.name, { shapeOf: (item) => ("body" in item ? item.body : item) });
// @ts-expect-error
collide(actors, () => {});
// @ts-expect-error
collide(actors, () => {}, { touching: false });
// @ts-expect-error
collide(balls, actors, () => {});
// @ts-expect-error
collide(actors, () => {}, { shapeOf: (actor) => actor.name });
`;

test("collide needs `shapeOf` for items that are not shapes, and infers the types of a visit", {
  tags: ["soak"],
}, () => {
  const path = resolve("test/quadtree/consumer.ts");
  const settings = { strict: true, module: "esnext", moduleResolution: "bundler", target: "es2022", types: [] };
  const { options } = ts.convertCompilerOptionsFromJson(settings, ".");
  const host = ts.createCompilerHost(options);
  host.readFile = (name) => (resolve(name) === path ? SOURCE : ts.sys.readFile(name));
  const program = ts.createProgram([path], options, host);
  const problems = program.getSemanticDiagnostics(program.getSourceFile(path));
  expect(problems.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n"))).toEqual([]);
});
