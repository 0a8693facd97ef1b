import { button, choice } from "./controls";
import { box, element } from "./dom";
import { withImports } from "./source-files";

const COMMENT_OR_STRING = /(\/\*[\s\S]*?\*\/|\/\/.*|"[^"\n]*")/;

/** Shows these files, and all that they import, one at a time. */
export function sourceView(files: string[]): HTMLElement {
  const texts = withImports(files);
  const paths = [...texts.keys()];
  const code = element("pre", { tabIndex: 0 });
  const place = element("code");
  const copyButton = button("Copy", copy);

  function show(path: string): void {
    code.replaceChildren(...highlight(texts.get(path) ?? ""));
    place.textContent = path;
    copyButton.textContent = "Copy";
  }

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(code.textContent);
      copyButton.textContent = "Copied";
    } catch {
      // A page on plain HTTP has no clipboard.
      getSelection()?.selectAllChildren(code);
      copyButton.textContent = "Selected: copy it by hand";
    }
  }

  show(paths[0]);
  const names = Object.fromEntries(paths.map((path) => [path, path.slice(path.lastIndexOf("/") + 1)]));
  const toolbar = box("toolbar", choice("File", names, paths[0], show), copyButton, place);
  return element("details", { className: "source" }, element("summary", {}, "The code to copy"), toolbar, code);
}

function highlight(source: string): (Node | string)[] {
  // Splitting on a captured pattern leaves its matches at the odd places.
  return source
    .split(COMMENT_OR_STRING)
    .map((text, i) => (i % 2 ? element("span", { className: text[0] === "/" ? "comment" : "string" }, text) : text));
}
