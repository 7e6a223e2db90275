// Plain JavaScript without dependencies, so that the launcher can run it as it is.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";

const PAGE = new URL("../dist/index.html", import.meta.url);

/**
 * Serves the built page, and nothing else, on loopback.
 * @param {number} port 0 takes any that is free.
 */
export async function serve(port) {
  const server = createServer(async ({ url = "" }, response) => {
    const page = /^\/(index\.html)?(\?|$)/.test(url) && (await readFile(PAGE).catch(() => undefined));
    const type = page ? "text/html" : "text/plain";
    response.writeHead(page ? 200 : 404, { "content-type": `${type}; charset=utf-8`, "cache-control": "no-cache" });
    response.end(page || "Not found\n");
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { server, url: `http://127.0.0.1:${address.port}/` };
}
