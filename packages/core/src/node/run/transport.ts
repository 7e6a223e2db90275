import type { Dispatcher } from "undici";
import type { Transport } from "../../run/transport.js";

/**
 * Posts through the proxy that `HTTP_PROXY`, `HTTPS_PROXY` and `NO_PROXY` name, if any, and sets no time limit of its
 * own. Idle connections do not keep the process alive.
 */
export function nodeTransport(): Transport {
  let agent: Promise<Dispatcher> | undefined;
  return async ({ url, headers, body, signal }) => {
    agent ??= import("undici").then(({ EnvHttpProxyAgent }) => new EnvHttpProxyAgent({ proxyTunnel: false }));
    const [origin, path] = [url.origin, url.pathname + url.search];
    const limits = { headersTimeout: 0, bodyTimeout: 0 };
    const response = await (await agent).request({ origin, path, method: "POST", headers, body, signal, ...limits });
    return { status: response.statusCode, header: (name) => response.headers[name]?.toString(), body: response.body };
  };
}
