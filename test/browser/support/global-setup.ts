import { execSync } from "node:child_process";
import { FIREFOX, findChromium } from "./browsers";

export function setup() {
  if (!FIREFOX) findChromium();
  // Vitest sets NODE_ENV to "test", which would make Vite build for development.
  execSync("npm run --silent demo:build -- --logLevel warn", {
    stdio: "inherit",
    env: { ...process.env, NODE_ENV: "production" },
  });
}
