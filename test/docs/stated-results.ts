// A comment after a `console.log`, or on the lines directly under it, states what it prints.
import ts from "typescript";

/** Preloaded into a sample's process. It prints each logged text as a line of JSON, with the place of its call. */
export const RECORDER = `globalThis.logAt = (place, ...values) =>
  console.log(JSON.stringify([place, require("node:util").format(...values)]));`;

const isLog = (node) => ts.isCallExpression(node) && node.expression.getText() === "console.log";

/** A transformer that turns each `console.log(…)` into `logAt(place, …)`. */
export const recordLogs = (context) => (source) => {
  const { factory } = context;
  const visit = (node) => {
    const visited = ts.visitEachChild(node, visit, context);
    if (!isLog(node)) return visited;
    const place = factory.createNumericLiteral(node.end);
    return factory.createCallExpression(factory.createIdentifier("logAt"), undefined, [place, ...visited.arguments]);
  };
  return visit(source);
};

function logsIn(node, found = []) {
  if (isLog(node)) found.push(node);
  ts.forEachChild(node, (child) => void logsIn(child, found));
  return found;
}

function commentAfter(text) {
  const [, beside, beneath] = text.match(/^(?:[^\n]*? \/\/ (.*)|[^\n]*((?:\n[ \t]*\/\/.*)+))/) ?? [];
  return beside ?? beneath?.replace(/^[ \t]*\/\//gm, "");
}

/** Spacing, quotes and the length that Node prints after a class's name are left to the writer. */
const plain = (text) => text.replace(/(?<=Array|Map|Set)\(\d+\)|[\s"']/g, "");

/** "…" stands for anything, and a remark may follow the result after a colon or a semicolon. */
export function agrees(stated, printed) {
  const comment = plain(stated);
  const ends = [...comment.matchAll(/[:;]|$/g)].map((match) => match.index);
  return ends.some((end) => {
    const pattern = comment.slice(0, end).replace(/[^\w…]/g, "\\$&");
    return new RegExp(`^${pattern.replaceAll("…", ".*")}$`).test(plain(printed));
  });
}

/** The comments of a sample that differ from its output. What one call prints several times is joined by commas. */
export function misstatedResults(source, stdout) {
  const logged = stdout.split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));
  return logsIn(source).flatMap((call) => {
    const stated = commentAfter(source.text.slice(call.end));
    const printed = logged.flatMap(([place, text]) => (place === call.end ? [text] : [])).join(", ");
    return stated === undefined || agrees(stated, printed) ? [] : [{ stated, printed }];
  });
}
