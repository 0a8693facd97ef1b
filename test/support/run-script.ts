import { execFileSync } from "node:child_process";

/** Runs the body of an async function in a new Node process, where "gamestruct" is the built package. */
export function runScript(body, nodeFlags = []) {
  const program = `console.log(JSON.stringify(await (async () => { ${body} })()));`;
  const options = { encoding: "utf8", stdio: "pipe" };
  return JSON.parse(execFileSync(process.execPath, [...nodeFlags, "--input-type=module", "-e", program], options));
}

/** The bytes that stay in use after `work`, which may use the class `name` and leaves what it keeps in `held`. */
export function heapGrowth(name, work) {
  const body = `const { ${name} } = await import("gamestruct");
    const inUse = () => {
      gc();
      gc();
      const { heapUsed, arrayBuffers } = process.memoryUsage();
      return heapUsed + arrayBuffers;
    };
    const before = inUse();
    ${work}
    globalThis.kept = held;
    return inUse() - before;`;
  return runScript(body, ["--expose-gc"]);
}
