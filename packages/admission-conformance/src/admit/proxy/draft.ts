// Drafts a limits file from the tools that a server lists.
import { InputError, isArray, isObject, type JsonObject, parseJson, show } from "@crossfoot/core";
import { canonicalJson } from "../../check/canonical/stringify.js";
import { dig, isText } from "../../check/values.js";
import { formatMessage, type Message, META, type ServerConnection, type ServerEvents } from "./protocol.js";

const CLIENT = { name: "crossfoot", version: "1" };
const MOST_PAGES = 1000;
const MONEY = /amount|price|total|cost|cents/i;

/** Asks a server for all its tools, under either revision of the protocol. */
export async function fetchTools(
  connect: (events: ServerEvents) => ServerConnection,
  signal: AbortSignal,
): Promise<unknown[]> {
  let lastId = 0;
  let answer: (response: Message) => void = () => undefined;
  let fail: (problem: string) => void = () => undefined;
  const failure = new Promise<never>((_, reject) => {
    fail = (problem) => reject(new InputError(problem, { reason: "unreachable" }));
  });
  signal.addEventListener("abort", () => fail("the server did not list its tools in time"));
  const server = connect({
    onEnd: (problem = "the server ended before it listed its tools") => fail(problem),
    onText(text) {
      const message = parseJson(text);
      if (isObject(message) && message.id === lastId && message.method === undefined) answer(message);
    },
  });
  const send = (message: Message): void => server.send(formatMessage(message), message);
  function request(method: string, params: JsonObject): Promise<Message> {
    const response = new Promise<Message>((resolve) => (answer = resolve));
    send({ id: ++lastId, method, params });
    return Promise.race([response, failure]);
  }

  try {
    const greeting = await request("initialize", {
      protocolVersion: "2025-11-25",
      capabilities: {},
      clientInfo: CLIENT,
    });
    if (!greeting.error) send({ method: "notifications/initialized" });
    const meta = greeting.error ? { [META.version]: "2026-07-28", [META.capabilities]: {} } : undefined;
    const tools: unknown[] = [];
    for (let page = 0, cursor: unknown; page === 0 || (cursor && page < MOST_PAGES); page++) {
      const { result, error } = await request("tools/list", { cursor, _meta: meta });
      const listed = dig(result, "tools");
      if (!isArray(listed)) throw new InputError(`the server lists no tools: ${show(dig(error, "message"))}`);
      tools.push(...listed);
      cursor = dig(result, "nextCursor");
    }
    return tools;
  } finally {
    await server.close();
  }
}

/** YAML in which a person must approve each call, but for tools that the server says only read. */
export function draftLimits(tools: readonly unknown[]): string {
  const named = new Map(tools.map((tool) => [dig(tool, "name"), tool]));
  const lines = [...named].flatMap(([name, tool]) => (isText(name) ? draftTool(name, tool) : []));
  return `# Limits for crossfoot vate proxy. A tool that is not listed is hidden and denied, so delete those that you do not need.
# Tools that the server calls read-only have a rate. The others ask a person each time.

# budgets:
#   spending: { total: 50 USD, per: day }
tools:${lines.length === 0 ? " {}" : `\n${lines.join("\n")}`}
`;
}

function draftTool(name: string, tool: unknown): string[] {
  // Canonical JSON is ASCII alone, so a name cannot end its line or drive a terminal.
  const key = /^[a-z][\w-]*$/i.test(name) && !/^(true|false|null)$/i.test(name) ? name : canonicalJson(name);
  if (dig(tool, "annotations", "readOnlyHint") === true) return [`  ${key}: { rate: 1000/hour }`];
  const properties = dig(tool, "inputSchema", "properties");
  const money = Object.keys(isObject(properties) ? properties : {}).find((one) => /^\w+$/.test(one) && MONEY.test(one));
  const amount = money && `args.${money}${/cents/i.test(money) ? " / 100" : ""}`;
  const hint = amount ? [`  # ${key}: { amount: ${amount}, budget: spending, max: 40 USD, askAbove: 25 USD }`] : [];
  return [`  ${key}: { ask: true }`, ...hint];
}
