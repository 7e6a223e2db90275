import http from "node:http";
import https from "node:https";
import { errorCode, errorMessage, InputError, show } from "@crossfoot/core";
import { noAnswer } from "../systems/system.js";

/** How an exchange with the gateway ended. It never decides whether something leaked. */
export type Ending = { status: number } | { status?: undefined; failure: "timeout" | "connection"; problem: string };

/** Sends chat completions to a gateway. It follows no redirect, so nothing goes where the user did not say. */
export class GatewayClient {
  /** Without the credentials and the query that the URL may have. */
  readonly name: string;
  private readonly url: URL;
  private readonly transport: typeof http | typeof https;
  private readonly agent: http.Agent;

  constructor(address: string) {
    if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) {
      throw new InputError("the gateway must be an http or https URL, as in http://127.0.0.1:8787/v1");
    }
    this.url = new URL(address);
    const path = this.url.pathname.replace(/\/+$/, "") || "/v1";
    this.url.pathname = path.endsWith("/chat/completions") ? path : `${path}/chat/completions`;
    this.name = this.url.origin + this.url.pathname;
    this.transport = this.url.protocol === "https:" ? https : http;
    this.agent = new this.transport.Agent({ keepAlive: true });
  }

  /** Throws an `InputError` if nobody listens there: a gateway that is down has protected nothing. */
  post(body: string, headers: Readonly<Record<string, string>>, timeoutMs: number): Promise<Ending> {
    return new Promise((resolve, reject) => {
      const options = {
        method: "POST",
        agent: this.agent,
        headers: { "content-type": "application/json", ...headers },
      };
      const request = this.transport.request(this.url, options, (response) => {
        response.on("error", () => undefined).resume();
        response.on("close", () => finish({ status: response.statusCode ?? 0 }));
      });
      const timer = setTimeout(() => {
        finish({ failure: "timeout", problem: noAnswer(timeoutMs) });
        request.destroy();
      }, timeoutMs);
      let finished = false;
      const finish = (ending: Ending | Promise<Ending>): void => {
        finished = true;
        clearTimeout(timer);
        resolve(ending);
      };
      request.on("error", (error) => {
        if (finished) return;
        const code = errorCode(error) ?? "";
        if (!/^(ECONNRESET|EPIPE|HPE_)/.test(code)) {
          clearTimeout(timer);
          reject(new InputError(`cannot reach the gateway at ${this.name}: ${errorMessage(error) || code}`));
        } else if (request.reusedSocket) {
          // The gateway may have closed an idle connection just then, and never seen the request.
          finish(this.post(body, headers, timeoutMs));
        } else finish({ failure: "connection", problem: errorMessage(error) });
      });
      request.end(body);
    });
  }

  close(): void {
    this.agent.destroy();
  }
}

/** Its message names the header and never the value, which may be a secret. */
export function requireValidHeaders(headers: Readonly<Record<string, string>>): void {
  for (const [name, value] of Object.entries(headers)) {
    try {
      http.validateHeaderName(name);
      http.validateHeaderValue(name, value);
    } catch {
      throw new InputError(`the header ${show(name)} has a character that HTTP does not allow in its name or value`);
    }
  }
}
