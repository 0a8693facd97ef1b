import { defineConfig } from "vitest/config";

// Nothing here is timed: the long limit only lets an install over a slow network finish.
export default defineConfig({
  test: {
    include: ["test/package/*.test.ts"],
    globalSetup: ["test/package/support/global-setup.ts"],
    maxWorkers: 2,
    testTimeout: 600_000,
  },
});
