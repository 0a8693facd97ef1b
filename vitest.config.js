import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["test/browser/**", "test/package/**"],
    setupFiles: ["test/support/setup.ts"],
    testTimeout: 120_000,
  },
});
