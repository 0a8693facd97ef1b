import { element } from "./dom";

const COMMENT_OR_STRING = /(\/\*[\s\S]*?\*\/|\/\/.*|"[^"\n]*")/;

export function sourceView(fileName: string, source: string): HTMLElement {
  // Splitting on a captured pattern leaves its matches at the odd places.
  const parts = source
    .split(COMMENT_OR_STRING)
    .map((text, i) => (i % 2 ? element("span", { className: text[0] === "/" ? "comment" : "string" }, text) : text));
  const summary = element("summary", {}, "The code to copy: ", element("code", {}, fileName));
  return element("details", { className: "source" }, summary, element("pre", {}, ...parts));
}
