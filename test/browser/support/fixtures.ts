import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchChromium } from "./chromium";
import { serveFiles } from "./server";

/** Without 'wasm-unsafe-eval', this forbids compiling WebAssembly. */
const STRICT_POLICY = { "content-security-policy": "default-src 'self'" };

/**
 * Starts Chromium for one test file, and returns `visit(address, options)`. The page it gives is closed after the
 * test, and fails the test if it logged an error or threw one.
 */
export function useBrowser() {
  let browser: Awaited<ReturnType<typeof launchChromium>>;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  return async function visit(address, { strictPolicy = false, ...device } = {}) {
    const server = await serveFiles(strictPolicy ? STRICT_POLICY : {});
    const page = await browser.newPage({ viewport: { width: 1200, height: 760 }, ...device });
    const errors = [];
    page.setDefaultTimeout(90_000);
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
    onTestFinished(async () => {
      await page.close();
      server.close();
      expect(errors, "errors in the page's console").toEqual([]);
    });
    await page.goto(new URL(address, server.origin).href);
    return page;
  };
}
