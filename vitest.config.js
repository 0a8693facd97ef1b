import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["test/browser/**", "test/package/**"],
    setupFiles: ["test/support/setup.ts"],
    // The default leaves one core idle, which is half of a small machine.
    maxWorkers: "100%",
    tags: [
      { name: "soak", description: "Takes seconds, or starts processes. Run by `npm run test:soak`, not `npm test`." },
    ],
    testTimeout: 120_000,
  },
});
