// A plain static host for the site, under a sub-path, with no special headers.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const PATH = "/games/chaturaji/";
const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".png": "image/png",
};

export class Site {
  /** The name in each request. */
  asked = [];
  /** The files that were sent. */
  served = new Map();
  /** May change or delay a file, or give null for one that is missing. */
  alter = (_name, bytes) => bytes;

  constructor(folder = process.env.SITE) {
    this.server = createServer(async (request, response) => {
      const { pathname } = new URL(request.url, this.address);
      const name = pathname.startsWith(PATH)
        ? pathname.slice(PATH.length) || "index.html"
        : "outside";
      this.asked.push(name);
      const bytes = await readFile(join(folder, name)).then(
        (read) => this.alter(name, read),
        () => null,
      );
      this.served.set(name, bytes);
      response.writeHead(bytes ? 200 : 404, {
        "Content-Type": TYPES[extname(name)] ?? "application/octet-stream",
      });
      response.end(bytes);
    });
  }

  async start() {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.address = `http://127.0.0.1:${this.server.address().port}${PATH}`;
    return this;
  }

  close() {
    this.server.close();
    this.server.closeAllConnections();
  }
}
