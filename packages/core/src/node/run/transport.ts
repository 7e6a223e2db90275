import type * as Undici from "undici";
import { isLoopback } from "../../run/address.js";
import type { Transport } from "../../run/http.js";

/**
 * Posts through the proxy that `HTTP_PROXY`, `HTTPS_PROXY` and `NO_PROXY` name, if any, and sets no time limit of its
 * own. A request to this machine never goes to a proxy. Idle connections do not keep the process alive.
 */
export function nodeTransport(): Transport {
  let library: Promise<typeof Undici> | undefined;
  let direct: Undici.Dispatcher | undefined;
  let proxied: Undici.Dispatcher | undefined;
  return async ({ url, method = "POST", headers, body, signal }) => {
    const { Agent, EnvHttpProxyAgent } = await (library ??= import("undici"));
    const agent = isLoopback(url)
      ? (direct ??= new Agent())
      : (proxied ??= new EnvHttpProxyAgent({ proxyTunnel: false }));
    const [origin, path] = [url.origin, url.pathname + url.search];
    const limits = { headersTimeout: 0, bodyTimeout: 0 };
    const response = await agent.request({ origin, path, method, headers, body, signal, ...limits });
    return { status: response.statusCode, header: (name) => response.headers[name]?.toString(), body: response.body };
  };
}
