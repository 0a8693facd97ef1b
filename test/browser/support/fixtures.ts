import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchBrowser } from "./browsers";
import { serveFiles } from "./server";

/** Without 'wasm-unsafe-eval', this forbids compiling WebAssembly. */
const STRICT_POLICY = { "content-security-policy": "default-src 'self'" };
/** Firefox logs each refusal itself, although the library catches it. */
const FIREFOX_BLOCKED_WASM = /^Content-Security-Policy: .* blocked WebAssembly/;

/** Runs in the page, for a test that would spend its time waiting for someone to walk somewhere. */
function hurryClock() {
  const now = performance.now.bind(performance);
  performance.now = () => 3 * now();
}

/**
 * Starts a browser for one test file, and returns `visit(address, options)`. The page it gives is closed after the
 * test, and fails the test if it logged or threw an error that `expectedError` does not match.
 */
export function useBrowser() {
  let browser: Awaited<ReturnType<typeof launchBrowser>>;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  return async function visit(
    address,
    { strictPolicy = false, hurried = false, expectedError = undefined, ...device } = {},
  ) {
    const server = await serveFiles(strictPolicy ? STRICT_POLICY : {});
    const page = await browser.newPage({ viewport: { width: 1200, height: 760 }, ...device });
    const errors = [];
    page.setDefaultTimeout(90_000);
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
    onTestFinished(async () => {
      await page.close();
      server.close();
      const unexpected = errors.filter(
        (error) => !(strictPolicy && FIREFOX_BLOCKED_WASM.test(error)) && !expectedError?.test(error),
      );
      expect(unexpected, "errors in the page's console").toEqual([]);
    });
    if (hurried) await page.addInitScript(hurryClock);
    await page.goto(new URL(address, server.origin).href);
    return page;
  };
}
