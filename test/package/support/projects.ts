import { exec } from "node:child_process";
import { cpSync, existsSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

// npm puts this checkout's tools on the PATH, where they would hide a project's failure to install its own.
const PATH = process.env.PATH.split(delimiter)
  .filter((folder) => !folder.endsWith(join("node_modules", ".bin")))
  .join(delimiter);

/** Resolves with what a command printed, or rejects with it if the command fails. */
export function run(command, cwd) {
  return new Promise((resolve, reject) => {
    exec(command, { cwd, env: { ...process.env, PATH, NODE_PATH: "" } }, (error, stdout, stderr) => {
      if (error) reject(new Error(`${command} failed in ${cwd}:\n${stdout}\n${stderr}`));
      else resolve({ stdout, stderr });
    });
  });
}

/** The command that starts one of this checkout's development tools. */
export function tool(name) {
  return `"${join(ROOT, "node_modules", ".bin", name)}"`;
}

/** Makes a user's project in `folder`, and installs gamestruct into it from a tarball or a git URL. */
export async function createConsumer(folder, source) {
  cpSync(join(ROOT, "test/package/consumer"), folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), JSON.stringify({ name: "consumer", private: true }));
  await run(`npm install "${source}"`, folder);
  return folder;
}

/** Makes `folder` what a fresh clone would be, were the working tree committed. */
export async function createClone(folder) {
  const { stdout } = await run("git ls-files -z --cached --others --exclude-standard", ROOT);
  for (const file of stdout.split("\0")) {
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(folder, file));
  }
  const git = "git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false";
  await run(`${git} init && ${git} add --all && ${git} commit --message=Snapshot`, folder);
  return folder;
}
