// Takes the `prepare` script out of the tarball that `npm pack` has just written. A git install needs that script. A
// tarball never runs it, yet npm warns of it there. The project's own package.json is not touched.
import { execSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";

const { name, version, scripts } = JSON.parse(readFileSync("package.json", "utf8"));
const destination = execSync("npm config get pack-destination", { encoding: "utf8" }).trim();
const tarball = resolve(process.env.INIT_CWD ?? ".", destination, `${name}-${version}.tgz`);

// A dry run writes no tarball, nor does `npm publish`; from a registry, `prepare` draws no warning.
if (existsSync(tarball)) {
  const archive = gunzipSync(readFileSync(tarball));
  const line = `"prepare": ${JSON.stringify(scripts.prepare)},`;
  const start = archive.indexOf(line);
  // Spaces keep the file's length, which is all that the archive records of its contents.
  if (start >= 0) writeFileSync(tarball, gzipSync(archive.fill(" ", start, start + line.length)));
}
