import { readFileSync } from "node:fs";
import { resolve } from "node:path";

/** npm runs scripts from the project's root, and keeps the folder where the user stood in INIT_CWD. */
export function locate(file: string): string {
  return resolve(process.env.INIT_CWD ?? "", file);
}

export function readText(file: string): string {
  try {
    return readFileSync(locate(file), "utf8");
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new Error(
      `${file}: ${code === "ENOENT" ? `There is no file at ${locate(file)}.` : `Cannot read it (${message}).`}`,
    );
  }
}
