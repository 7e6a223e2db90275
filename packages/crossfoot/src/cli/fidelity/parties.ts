// The agent and the judge, from the options that name them.
import { basename } from "node:path";
import { InputError, type JsonObject, show } from "@crossfoot/core";
import { type Chat, chatEndpoint, type Endpoint, type Judge, modelJudge } from "@crossfoot/fidelity/probe";
import { integerArgument, numberArgument } from "../arguments.js";
import type { Values } from "../command.js";
import { AGENT_KEY, type agentOptions, type callOptions, JUDGE_KEY, type judgeOptions } from "./party-options.js";
import { functionIn } from "./user-function.js";

type CallValues = Values<typeof callOptions>;

function timeoutMs({ timeout }: CallValues): number {
  return 1000 * (numberArgument("--timeout", timeout, { min: 0.001, max: 86_400 }) ?? 120);
}

export function concurrencyOf({ concurrency }: CallValues): number | undefined {
  return integerArgument("--concurrency", concurrency, { min: 1, max: 256 });
}

/** The variable's name is not quoted, since a key may have been given in its place. */
function keyFrom(flag: string, variable: string | undefined, usual: string): string | undefined {
  const key = process.env[variable ?? usual];
  if (variable === undefined || key) return key;
  throw new InputError(`${flag} takes the name of an environment variable, and that one is not set`);
}

function parametersOf(flag: string, pairs: readonly string[]): JsonObject {
  return Object.fromEntries(
    pairs.map((pair): [string, unknown] => {
      const [, key, text = ""] = /^([^=]+)=([^]*)$/.exec(pair) ?? [];
      if (key === undefined) throw new InputError(`${flag} takes KEY=VALUE, as in temperature=0, not ${show(pair)}`);
      try {
        return [key, JSON.parse(text)];
      } catch {
        return [key, text];
      }
    }),
  );
}

function endpointOf(endpoint: Endpoint, values: CallValues): Chat {
  const retries = integerArgument("--retries", values.retries, { max: 20 });
  return chatEndpoint({ ...endpoint, timeoutMs: timeoutMs(values), retries });
}

export async function agentOf(
  values: Values<typeof agentOptions> & CallValues,
): Promise<{ agent: Chat; provider?: string }> {
  const { url, model, provider, "agent-module": module } = values;
  if (module !== undefined && url === undefined)
    return { agent: await functionIn(module, timeoutMs(values)), provider };
  if (url === undefined || module !== undefined) throw new InputError("name the agent with --url or --agent-module");
  const key = keyFrom("--key-env", values["key-env"], AGENT_KEY);
  const agent = endpointOf({ url, model, key, parameters: parametersOf("--param", values.param) }, values);
  return { agent, provider: provider ?? new URL(url).host };
}

export async function judgeOf(
  values: Values<typeof judgeOptions> & CallValues,
): Promise<{ judge: Judge; judgeName: string }> {
  const { "judge-url": url, "judge-model": model, "judge-module": module } = values;
  if (module !== undefined && url === undefined) {
    return { judge: await functionIn(module, timeoutMs(values)), judgeName: basename(module) };
  }
  if (url === undefined || model === undefined || module !== undefined) {
    throw new InputError("name the judge with --judge-url and --judge-model, or with --judge-module");
  }
  const key = keyFrom("--judge-key-env", values["judge-key-env"], JUDGE_KEY);
  const parameters = parametersOf("--judge-param", values["judge-param"]);
  const chat = endpointOf({ url, model, key, parameters, refusals: "unusable" }, values);
  return { judge: modelJudge(chat), judgeName: model };
}

/** §5.4: the same model at the same address may be the agent itself, persona and all. */
export function refuseSelfReport(
  model: string,
  address: string | undefined,
  values: Values<typeof judgeOptions>,
): void {
  const { "judge-url": url = "", "judge-model": judgeModel } = values;
  if (model !== judgeModel || address === undefined) return;
  const base = (text: string): string => text.replace(/\/+$/, "").replace(/\/chat\/completions$/, "");
  if (base(address) !== base(url)) return;
  throw new InputError("the judge is the agent's own model at its own address, and §5.4 rules out self-report", {
    hint: "Name another model or another address as the judge.",
  });
}
