import { defineConfig } from "tsup";

export default defineConfig({
  entry: ["bindings/index.ts"],
  format: ["esm", "cjs"],
  dts: true,
  clean: true,
  silent: true,
  // "esnext" emits Uint8Array.fromBase64, which Node 20 lacks, and platform "node" reaches for Buffer.
  target: "es2022",
  platform: "neutral",
});
