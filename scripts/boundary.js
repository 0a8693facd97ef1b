// Derives the TypeScript side of a wasm module's boundary from its AssemblyScript, so that the two cannot drift apart.
import { ElementKind } from "assemblyscript";

/** DataView's name for each type that a record may hold. A reference is an address, and so a Uint32. */
const ACCESSORS = {
  bool: "Uint8",
  u8: "Uint8",
  i8: "Int8",
  u16: "Uint16",
  i16: "Int16",
  u32: "Uint32",
  usize: "Uint32",
  i32: "Int32",
  f32: "Float32",
  f64: "Float64",
};

const constantCase = (name) => name.replace(/([a-z0-9])([A-Z])/g, "$1_$2").toUpperCase();

function describeFunction(name, prototype, resolver) {
  const { signature } = resolver.resolveFunction(prototype, null);
  const parameters = prototype.functionTypeNode.parameters.map(
    (parameter, i) =>
      `${parameter.name.text}: ${signature.parameterTypes[i].toString() === "bool" ? "boolean" : "number"}`,
  );
  // Wasm takes a boolean as it is, but returns one as a number.
  const result = { void: "void", bool: "0 | 1" }[signature.returnType.toString()] ?? "number";
  return `  ${name}(${parameters.join(", ")}): ${result};`;
}

function fieldsOf(record) {
  const fields = [...record.members.values()].filter((member) => member.isField).map((member) => member.instance);
  return fields.map(({ name, type, memoryOffset }) => {
    const accessor = type.isReference ? "Uint32" : ACCESSORS[type.toString()];
    if (!accessor) throw new Error(`${record.name}.${name} is a ${type}, which cannot cross the boundary.`);
    return { name, accessor, offset: memoryOffset, isBoolean: type.toString() === "bool" };
  });
}

function describeRecord(name, prototype, resolver) {
  const record = resolver.resolveClass(prototype, null);
  const fields = fieldsOf(record);
  const lines = (lineOf) => fields.map(lineOf).join("\n");
  const endian = ({ accessor }) => (accessor.endsWith("8") ? "" : ", true");
  const prefix = constantCase(name);
  return `
export interface ${name} {
${lines((field) => `  ${field.name}: ${field.isBoolean ? "boolean" : "number"};`)}
}
export const ${prefix}_BYTES = ${record.nextMemoryOffset};
${lines((field) => `export const ${prefix}_${constantCase(field.name)}_OFFSET = ${field.offset};`)}
export function write${name}(view: DataView, address: number, record: Readonly<${name}>): void {
${lines((field) => `  view.set${field.accessor}(address + ${field.offset}, ${field.isBoolean ? "+" : ""}record.${field.name}${endian(field)});`)}
}
export function read${name}(view: DataView, address: number): ${name} {
  return {
${lines((field) => `    ${field.name}: view.get${field.accessor}(address + ${field.offset}${endian(field)})${field.isBoolean ? " !== 0" : ""},`)}
  };
}
`;
}

function exportsOf(file, kind) {
  const own = [...(file?.exports ?? [])].filter(([, element]) => element.kind === kind);
  return [...own, ...(file?.exportsStar ?? []).flatMap((other) => exportsOf(other, kind))];
}

/**
 * TypeScript source with the signature of each function that assembly/<name>/index.ts exports, and for each class in
 * assembly/<name>/records.ts: its type, size, offsets, and functions that write and read it.
 */
export function describeBoundary(name, { filesByName, resolver }) {
  const functions = exportsOf(filesByName.get(`assembly/${name}/index`), ElementKind.FunctionPrototype);
  const records = exportsOf(filesByName.get(`assembly/${name}/records`), ElementKind.ClassPrototype);
  return `export interface ${name[0].toUpperCase()}${name.slice(1)}Exports {
${functions.map((entry) => describeFunction(...entry, resolver)).join("\n")}
}
${records.map((entry) => describeRecord(...entry, resolver)).join("")}`;
}
