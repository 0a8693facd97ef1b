import { mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createConsumer, ROOT, run } from "./projects";

/** Packs and installs once, outside the checkout, where none of its node_modules or settings can be found. */
export default async function setup({ provide }) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "gamestruct-package-")));
  const removeScratch = () => rmSync(scratch, { recursive: true, force: true });
  try {
    await run(`npm pack --pack-destination "${scratch}"`, ROOT);
    const tarball = join(scratch, readdirSync(scratch)[0]);
    provide("scratch", scratch);
    provide("tarball", tarball);
    provide("consumer", await createConsumer(join(scratch, "consumer"), tarball));
  } catch (error) {
    removeScratch();
    throw error;
  }
  return removeScratch;
}
