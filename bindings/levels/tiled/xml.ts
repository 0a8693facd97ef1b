// Rewrites Tiled's XML (.tmx, .tsx, .tx) as the JSON that Tiled would save, so that one reader serves both.
import { parseXml, XmlElement } from "@rgrove/parse-xml";
import type { Json } from "../files/fields";
import { numberOrText } from "./properties";

const TEXT_ATTRIBUTES = new Set(["name", "type", "class", "source", "template", "value"]);

const LAYER_TYPES = new Map([
  ["layer", "tilelayer"],
  ["objectgroup", "objectgroup"],
  ["imagelayer", "imagelayer"],
  ["group", "group"],
]);

function elementsIn(element: XmlElement, name?: string): XmlElement[] {
  return element.children.filter(
    (child): child is XmlElement => child instanceof XmlElement && (name === undefined || child.name === name),
  );
}

/** The first child of that name, converted; or undefined. */
function optional<T>(element: XmlElement, name: string, convert: (child: XmlElement) => T): T | undefined {
  const [child] = elementsIn(element, name);
  return child && convert(child);
}

function attributesOf({ attributes }: XmlElement): Json {
  return Object.fromEntries(
    Object.entries(attributes).map(([name, text]) => [name, TEXT_ATTRIBUTES.has(name) ? text : numberOrText(text)]),
  );
}

/** A `<property>`, or an `<item>` of a list. A string of several lines is the element's text. */
function property(element: XmlElement): Json {
  const { name, type, propertytype, value = element.text } = element.attributes;
  if (type === "class") return { name, type, propertytype, members: propertiesIn(element) };
  return { name, type, value: type === "list" ? elementsIn(element, "item").map(property) : value };
}

function propertiesIn(element: XmlElement): Json[] {
  return elementsIn(element, "properties").flatMap((list) => elementsIn(list, "property").map(property));
}

function common(element: XmlElement): Json {
  return { ...attributesOf(element), properties: propertiesIn(element) };
}

function points({ attributes }: XmlElement): Json[] {
  return (attributes.points?.match(/\S+/g) ?? []).map((pair) => {
    const [x, ...y] = pair.split(",");
    return { x: numberOrText(x), y: numberOrText(y.join(",")) };
  });
}

function object(element: XmlElement): Json {
  const marks = ["ellipse", "capsule", "point"].map((name) => [name, optional(element, name, () => true)]);
  return {
    ...common(element),
    ...Object.fromEntries(marks),
    text: optional(element, "text", ({ text }) => ({ text })),
    polygon: optional(element, "polygon", points),
    polyline: optional(element, "polyline", points),
  };
}

function tileData(element: XmlElement): Json {
  const { encoding, compression } = element.attributes;
  const dataIn = (holder: XmlElement) =>
    encoding ? holder.text : elementsIn(holder, "tile").map((tile) => attributesOf(tile).gid ?? 0);
  const chunks = elementsIn(element, "chunk").map((chunk) => ({ ...attributesOf(chunk), data: dataIn(chunk) }));
  if (chunks.length > 0) return { encoding, compression, chunks };
  const isBlank = element.text.trim() === "" && elementsIn(element).length === 0;
  return isBlank ? {} : { encoding, compression, data: dataIn(element) };
}

function layer(element: XmlElement): Json {
  return {
    ...common(element),
    ...optional(element, "data", tileData),
    type: LAYER_TYPES.get(element.name),
    objects: elementsIn(element, "object").map(object),
    layers: layersIn(element),
  };
}

function layersIn(element: XmlElement): Json[] {
  return elementsIn(element)
    .filter(({ name }) => LAYER_TYPES.has(name))
    .map(layer);
}

function image(element: XmlElement): Json {
  const { source = "", width, height } = attributesOf(element);
  return { image: source, imagewidth: width, imageheight: height };
}

function tile(element: XmlElement): Json {
  return {
    ...common(element),
    ...optional(element, "image", image),
    objectgroup: optional(element, "objectgroup", layer),
  };
}

function tileset(element: XmlElement): Json {
  return {
    ...common(element),
    ...optional(element, "image", image),
    tileoffset: optional(element, "tileoffset", attributesOf),
    grid: optional(element, "grid", attributesOf),
    tiles: elementsIn(element, "tile").map(tile),
  };
}

export function tiledXmlToJson(text: string): Json {
  // The parser would do the same, but copies the whole text for each line.
  const root = parseXml(text.replace(/\r\n?/g, "\n")).root as XmlElement;
  switch (root.name) {
    case "map":
      return { ...common(root), tilesets: elementsIn(root, "tileset").map(tileset), layers: layersIn(root) };
    case "tileset":
      return tileset(root);
    case "template":
      return { tileset: optional(root, "tileset", tileset), object: optional(root, "object", object) };
    default:
      return {};
  }
}
