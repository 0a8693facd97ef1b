import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const SERVED = ["/dist/", "/build/", "/test/browser/pages/", "/node_modules/phaser/", "/node_modules/pixi.js/"];
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".tmj": "application/json",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** A plain file server, as on any static host, for the built files and the test pages. */
export async function serveFiles(headers = {}) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    // Chromium asks for this unbidden, and would log its absence as an error.
    if (pathname === "/favicon.ico") return response.writeHead(204).end();
    const isServed = SERVED.some((folder) => pathname.startsWith(folder));
    const body = isServed && (await readFile(join(".", pathname)).catch(() => undefined));
    if (!body) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[extname(pathname)], ...headers }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
