import fc from "fast-check";
import { SaxesParser } from "saxes";
import { describe, expect, it } from "vitest";
import { Tree } from "../../bindings";
import { chain, classicTree, dataOf } from "../support/containers-trees";

function documents(data) {
  return fc.letrec((tie) => ({
    node: fc.record(
      { data, children: fc.oneof({ maxDepth: 4 }, fc.constant([]), fc.array(tie("node"), { maxLength: 3 })) },
      { noNullPrototype: true },
    ),
  })).node;
}

function parseXML(xml) {
  const open = [{ children: [] }];
  const parser = new SaxesParser();
  parser.on("opentag", ({ attributes }) => {
    const node = { data: attributes.label, children: [] };
    open.at(-1).children.push(node);
    open.push(node);
  });
  parser.on("closetag", () => open.pop());
  parser.write(xml).close();
  return open[0].children[0];
}

describe("Tree.dump", () => {
  it("draws the classic example", () => {
    expect(classicTree().dump().split("\n")).toEqual([
      "[TreeNode >(root) has 3 child nodes, data=0]",
      "+---[TreeNode > has 1 child nodes, data=1]",
      "|    +---[TreeNode >(leaf), data=3]",
      "+---[TreeNode >(leaf), data=2]",
      "+---[TreeNode > has 2 child nodes, data=4]",
      "|    +---[TreeNode >(leaf), data=6]",
      "|    +---[TreeNode >(leaf), data=5]",
    ]);
  });

  it("draws a lone node and a subtree", () => {
    expect(new Tree(null).dump()).toBe("[TreeNode >(root)(leaf), data=null]");
    expect(classicTree().children.at(0).dump()).toBe(
      "[TreeNode > has 1 child nodes, data=1]\n+---[TreeNode >(leaf), data=3]",
    );
  });
});

describe("Tree.toXML", () => {
  it("nests nodes, also from below the root", () => {
    expect(chain(2).root.toXML()).toBe('<node label="0"><node label="1"/></node>');
    expect(classicTree().children.at(2).toXML()).toBe('<node label="4"><node label="6"/><node label="5"/></node>');
  });

  it("gives a parser back the same labels and shape", () => {
    const unit = fc.constantFrom(..."a\"'<>&;# \t\n\r\u0085\u2028\ufffdé😀", "\r\n", "&amp;", "]]>", "$&");
    fc.assert(
      fc.property(documents(fc.string({ unit })), (json) => {
        expect(parseXML(Tree.fromJSON(json).toXML())).toEqual(json);
      }),
      { examples: [[{ data: 'a"<b>&', children: [] }]] },
    );
  });

  it.each(["0000", "0008", "000B", "001F", "D800", "DFFF", "FFFE", "FFFF"])("refuses U+%s", (code) => {
    const tree = new Tree(`ab${String.fromCharCode(Number.parseInt(code, 16))}`);
    expect(() => tree.toXML()).toThrow(`has U+${code} at index 2, a character that XML cannot hold.`);
  });
});

describe("the JSON format of a Tree", () => {
  // Users have documents like this one on disk. It must open for good: never edit it to suit the code.
  const STORED =
    '{"data":"world","children":[{"data":{"name":"hero","hp":7},"children":[{"data":["sword",1.5],"children":[]}]},' +
    '{"data":null,"children":[]},{"children":[]}]}';

  it("opens a stored document, and writes it back unchanged", () => {
    const tree = Tree.fromJSON(JSON.parse(STORED));
    expect(dataOf(tree.preorder())).toEqual(["world", { name: "hero", hp: 7 }, ["sword", 1.5], null, undefined]);
    expect(Array.from(tree.preorder(), (node) => node.depth)).toEqual([0, 1, 2, 1, 1]);
    expect(JSON.stringify(tree)).toBe(STORED);
  });

  it("makes the round trip for any tree and subtree", () => {
    fc.assert(
      fc.property(documents(fc.jsonValue({ maxDepth: 1 })), (json) => {
        const tree = Tree.fromJSON(json);
        expect(tree.toJSON()).toEqual(json);
        expect(tree.children.at(0)?.toJSON()).toEqual(json.children[0]);
      }),
    );
  });

  it("makes the round trip a million levels deep", { tags: ["soak"] }, () => {
    let right = 0;
    for (const node of Tree.fromJSON(chain(1_000_000).root.toJSON()).preorder()) if (node.data === node.depth) right++;
    expect(right).toBe(1_000_000);
  });

  it("takes an object that appears twice for two nodes, and ignores other keys", () => {
    const leaf = { data: 1, children: [], note: "twice" };
    expect(dataOf(Tree.fromJSON({ data: 0, children: [leaf, leaf] }).preorder())).toEqual([0, 1, 1]);
  });

  it.each([
    [null, 'Expected json to be an object with "data" and "children", but it is null.'],
    ["{}", 'Expected json to be an object with "data" and "children", but it is "{}".'],
    [[], 'Expected json to be an object with "data" and "children", but it is an array.'],
    [{ data: 0 }, "Expected json.children to be an array, but it is undefined."],
    [{ label: 0, children: [] }, 'Expected json to have "data", but it has "label" instead.'],
    [
      { data: 0, children: [{ children: [] }, { data: 1, children: [{ data: 2, children: 3 }] }] },
      "Expected json.children[1].children[0].children to be an array, but it is 3.",
    ],
  ])("names what is wrong with %j", (json, message) => {
    expect(() => Tree.fromJSON(json)).toThrow(new TypeError(message));
  });

  it("names a cycle, briefly at any depth", () => {
    const json = chain(1000).root.toJSON();
    let tip = json;
    while (tip.children.length > 0) tip = tip.children[0];
    tip.children.push(json.children[0]);
    expect(() => Tree.fromJSON(json)).toThrow(
      /^.{0,120}\(992 more levels\).* is its own ancestor json.children\[0\].$/,
    );
  });
});
