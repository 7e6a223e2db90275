// Runs the proxy between an MCP client on stdio and one server, and drafts its limits.
import { statSync } from "node:fs";
import type { Readable, Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { errorMessage, InputError, option, optionError, type OptionsOf, requireOptions } from "@crossfoot/core";
import { roundIntegers } from "@crossfoot/core/json";
import { readRecord } from "@crossfoot/core/node";
import { Gateway } from "../../admit/guard/gateway.js";
import { draftLimits, fetchTools } from "../../admit/proxy/draft.js";
import { type CompiledLimits, compileLimits } from "../../admit/proxy/limits.js";
import type { ServerConnection, ServerEvents } from "../../admit/proxy/protocol.js";
import { Relay } from "../../admit/proxy/relay.js";
import type { CallOptions } from "../../admit/proxy/tool-calls.js";
import type { Settings } from "../../admit/settings.js";
import type { StateStore } from "../../admit/store/store.js";
import { limitsKind } from "../../check/kinds/limits.js";
import { dig } from "../../check/values.js";
import { copyReceipts, openStore } from "../open-store.js";
import { type SettingsFiles, watchSettings } from "../settings-files.js";
import { prepareFolder, shareKey, trustSharedKeys } from "./folder.js";
import { createMessageWriter, readMessages, spawnServer } from "./stdio.js";
import { HttpServer } from "./streamable-http.js";

/** The MCP server: give `command` or `url`. */
const SERVER_OPTIONS = {
  /** A program and its arguments, for a server on stdio. */
  command: option.listOf(option.text),
  /** The address of a server on Streamable HTTP. */
  url: option.text,
  headers: option.typed<Readonly<Record<string, string>>>(option.object),
};
export type McpServer = OptionsOf<typeof SERVER_OPTIONS>;

const PROXY_OPTIONS = {
  ...SERVER_OPTIONS,
  /** The limits file. */
  limits: option.required(option.path),
  /** For keys, budgets and receipts. It is made on the first run. */
  dir: option.required(option.path),
  /** A `redis://` address, to share budgets between machines. */
  store: option.text,
  /** The client's side: `process.stdin` and `process.stdout` by default. */
  input: option.typed<Readable>(option.object),
  output: option.typed<Writable>(option.object),
  /** For warnings, and what the server prints that is not the protocol: `console.error` by default. */
  log: option.typed<(line: string) => void>(option.callable),
  /** Ends the proxy in good order. */
  signal: option.signal,
};
export type ProxyOptions = OptionsOf<typeof PROXY_OPTIONS>;

/** How long what a client sent before it left may still take. */
const LAST_ANSWERS_MS = 5000;
const POLL_MS = 20;
const COPY_EVERY_MS = 5000;

/**
 * Resolves once the client or the server has ended, and every receipt is stored.
 *
 * @throws InputError if the limits, the store or the server cannot be used.
 * @example await runProxy({ limits: "limits.yaml", dir: "state", command: ["npx", "some-mcp-server"] });
 */
export async function runProxy(options: ProxyOptions): Promise<void> {
  requireOptions("runProxy", options, PROXY_OPTIONS);
  const { log = console.error } = options;
  const connect = chooseTransport(options);
  const compiled = await readLimits(options.limits, log);
  const files = await prepareFolder(options.dir, compiled.policy);
  const { store, close } = await openStore(options);
  const onError = (error: unknown): void => log(errorMessage(error));
  const copyLog = async (): Promise<void> => {
    if (options.store === undefined) return;
    await copyReceipts(store, options.dir);
    await trustSharedKeys(store, files);
  };
  const copying = setInterval(() => void copyLog().catch(onError), COPY_EVERY_MS).unref();
  try {
    // This also refuses a store that has lost what the folder shows to be spent.
    await copyLog();
    const gateway = await openGateway(files, store, { onError, isShared: options.store !== undefined });
    const calls = { limits: compiled, admit: gateway.admit.bind(gateway) };
    const problem = await serve(connect, calls, { ...options, log });
    await gateway.recover();
    await copyLog();
    if (problem !== undefined) throw new InputError(problem, { reason: "unreachable" });
  } finally {
    clearInterval(copying);
    close();
  }
}

/** The text of a limits file for all of a server's tools. */
export async function draftLimitsFile(server: McpServer & { timeoutMs?: number | undefined }): Promise<string> {
  requireOptions("draftLimitsFile", server, { ...SERVER_OPTIONS, timeoutMs: option.timeout });
  return draftLimits(await fetchTools(chooseTransport(server), AbortSignal.timeout(server.timeoutMs ?? 60_000)));
}

function chooseTransport({ command = [], url, headers = {} }: McpServer): (events: ServerEvents) => ServerConnection {
  if (command.length > 0 === (url !== undefined)) {
    throw optionError("name one server: its command after --, or its --url");
  }
  if (url === undefined) return (events) => spawnServer(command, events);
  if (/^https?:\/\//i.test(url) && URL.canParse(url)) return (events) => new HttpServer(new URL(url), headers, events);
  throw optionError("a server's address must be an http:// or https:// URL");
}

async function readLimits(path: string, log: (line: string) => void): Promise<CompiledLimits> {
  const limits = await readRecord(path, limitsKind, { exact: true });
  const compiled = compileLimits(limits, new Date(Math.min(statSync(path).mtimeMs, Date.now())).toISOString());
  const warnings = limitsKind.check(roundIntegers(limits)).findings.filter(({ severity }) => severity === "warning");
  for (const { message } of warnings) log(`${path}: ${message}`);
  return compiled;
}

async function openGateway(
  files: SettingsFiles,
  store: StateStore,
  { onError, isShared }: { onError: (error: unknown) => void; isShared: boolean },
): Promise<Gateway> {
  async function share(settings: Settings): Promise<Settings> {
    const anchor = settings.trustBundle.issuers.find(({ kid }) => kid === dig(settings.signingKey, "kid"));
    if (isShared && anchor)
      await shareKey(store, { kid: anchor.kid, alg: anchor.alg, jwk: await settings.publicKey(anchor) });
    return settings;
  }
  const { reload, ...settings } = await watchSettings(files);
  // A store that is unusable at the start is thrown by `recover`, and need not be logged as well.
  let report: typeof onError | undefined = undefined;
  const gateway = await Gateway.open({
    ...settings,
    store,
    // The limits are the owner's own word on how much is enough.
    require: { total: false },
    reload: () => reload()?.then(share),
    onError: (error) => report?.(error),
  });
  await gateway.recover();
  report = onError;
  await share(settings);
  return gateway;
}

/** Relays until one side ends, and gives the reason if that was not in good order. */
async function serve(
  connect: (events: ServerEvents) => ServerConnection,
  calls: Pick<CallOptions, "limits" | "admit">,
  { input = process.stdin, output = process.stdout, signal, log }: ProxyOptions & { log: (line: string) => void },
): Promise<string | undefined> {
  let end: (problem?: string) => void = () => undefined;
  const ended = new Promise<string | undefined>((resolve) => (end = resolve));
  const toClient = createMessageWriter(output);
  const relay = new Relay({ ...calls, log, toClient, toServer: (text, message) => server.send(text, message) });
  const server = connect({ onText: (text) => relay.fromServer(text), onEnd: end });
  async function endAfterLastAnswers(problem?: string): Promise<void> {
    for (const last = Date.now() + LAST_ANSWERS_MS; relay.isBusy && Date.now() < last;) await sleep(POLL_MS);
    end(problem && `the client's input cannot be read: ${problem}`);
  }
  readMessages(input, {
    onText: (text) => relay.fromClient(text),
    onEnd: (problem) => void endAfterLastAnswers(problem),
  });
  output.on("error", () => end());
  if (signal?.aborted) end();
  signal?.addEventListener("abort", () => end());

  const problem = await ended;
  input.destroy();
  await relay.close(problem ?? "the proxy has ended");
  await server.close();
  // The last answers are still on their way out.
  await sleep(0).then(() => new Promise((resolve) => output.write("", resolve)));
  return problem;
}
