import { statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, firefox } from "playwright-core";

export const { FIREFOX } = process.env;
/** Playwright's `tap` does nothing in a stock Firefox. */
export const CAN_TAP = !FIREFOX;
const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome.exe"];
const ADVICE =
  "Install it (Debian: `sudo apt-get install chromium`; elsewhere, Chromium or Google Chrome), " +
  "and put it on PATH or set the CHROMIUM environment variable to its executable.";

function isFile(path) {
  return statSync(path, { throwIfNoEntry: false })?.isFile();
}

export function findChromium() {
  const { CHROMIUM, PATH = "" } = process.env;
  if (CHROMIUM && isFile(CHROMIUM)) return CHROMIUM;
  const names = CHROMIUM ? [CHROMIUM] : NAMES;
  const found = names.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name))).find(isFile);
  if (found) return found;
  const problem = CHROMIUM ? `CHROMIUM is "${CHROMIUM}", which is not a file` : "there is none on PATH";
  throw new Error(`The browser tests need Chromium, but ${problem}. ${ADVICE}`);
}

/**
 * Chromium, or the stock Firefox whose executable FIREFOX names, which is driven by WebDriver BiDi. Up to 157 at least,
 * it lacks a command that Playwright 1.66 sends, so first run `npm install --no-save playwright-core@1.64.1`.
 */
export function launchBrowser() {
  if (FIREFOX) return firefox.launch({ channel: "moz-firefox", executablePath: FIREFOX });
  return chromium.launch({
    executablePath: findChromium(),
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--disable-quic",
      "--disable-gpu",
      "--no-first-run",
    ],
  });
}
