import { execFileSync } from "node:child_process";

/** Runs the body of an async function in a new Node process, where "gamestruct" is the built package. */
export function runScript(body, nodeFlags = []) {
  const program = `console.log(JSON.stringify(await (async () => { ${body} })()));`;
  const options = { encoding: "utf8", stdio: "pipe" };
  return JSON.parse(execFileSync(process.execPath, [...nodeFlags, "--input-type=module", "-e", program], options));
}
