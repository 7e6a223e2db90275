// The agent, the judge and the simulated user, from the options that name them.
import { createHash } from "node:crypto";
import { basename } from "node:path";
import { InputError, type JsonObject, show } from "@crossfoot/core";
import { grouped } from "@crossfoot/core/figures";
import { parseExactJson, stringifyJson } from "@crossfoot/core/json";
import { interruptible, nodeTransport } from "@crossfoot/core/node/run";
import {
  type Program,
  readLabelledCases,
  type Running,
  startAgent,
  startJudge,
  startUser,
  withKeptVerdicts,
} from "@crossfoot/fidelity/node";
import {
  type Agent,
  chatEndpoint,
  type Endpoint,
  type Judge,
  type JudgeOptions,
  modelJudge,
  modelUser,
  type SimulatedUser,
} from "@crossfoot/fidelity/probe";
import { integerArgument } from "../arguments.js";
import type { Values } from "../command.js";
import type { Io } from "../io.js";
import { parseConcurrency, parseHeaders, parseRetries, parseTimeout } from "../options.js";
import {
  AGENT_KEY,
  type agentOptions,
  type callOptions,
  JUDGE_KEY,
  type judgeOptions,
  TIMEOUT_SECONDS,
  USER_KEY,
  type userOptions,
} from "./options.js";

type JudgeValues = Values<typeof judgeOptions>;
type Party = "agent" | "judge" | "user";
type Tokens = Parameters<NonNullable<Endpoint["onUsage"]>>[0];

/** Starts a command's parties, counts their tokens, and leaves nothing running. */
export class Parties {
  readonly concurrency: number | undefined;
  readonly tokens: Partial<Record<Party, Tokens>> = {};
  private readonly timeoutMs: number;
  private readonly retries: number | undefined;
  private readonly running: Running<unknown>[] = [];

  constructor({ concurrency, timeout, retries }: Values<typeof callOptions>) {
    this.concurrency = parseConcurrency(concurrency);
    this.timeoutMs = parseTimeout(timeout, TIMEOUT_SECONDS);
    this.retries = parseRetries(retries);
  }

  /** `farewell` is called on Ctrl+C. */
  async during<T>(job: () => Promise<T>, farewell?: () => void): Promise<T> {
    try {
      return await interruptible(job, farewell);
    } finally {
      await Promise.all(this.running.map((party) => party.close()));
    }
  }

  async agent(values: Values<typeof agentOptions>): Promise<{ agent: Agent; agentFingerprint: string }> {
    const { url = "", model } = values;
    const program = chooseProgram(values, "agent", "url", ["key-env", "header", "param", "tool-rounds"]);
    if (program) {
      const { call, fingerprint } = await this.start(startAgent, program);
      return { agent: call, agentFingerprint: fingerprint };
    }
    const [headers, parameters] = [parseHeaders("--header", values.header), parseParameters("--param", values.param)];
    const toolRounds = integerArgument("--tool-rounds", values["tool-rounds"], { min: 1, max: 50 });
    const key = readKey("--key-env", values["key-env"], AGENT_KEY);
    const agent = this.connect("agent", { url, model, key, headers, parameters, toolRounds });
    return { agent, agentFingerprint: fingerprintEndpoint(headers, url, model, parameters, toolRounds) };
  }

  async judge(values: JudgeValues): Promise<{ judge: Judge; judgeName: string; judgeFingerprint: string }> {
    const { "judge-url": url = "", "judge-model": model, "judge-brief": brief } = values;
    const ofEndpoint = ["judge-key-env", "judge-header", "judge-param", "judge-brief", "judge-examples"];
    const program = chooseProgram(values, "judge", "judge-url", ofEndpoint);
    if (program) {
      const { call, fingerprint } = await this.start(startJudge, program);
      // A command line may hold a secret, so results do not quote it.
      const judgeName = model ?? ("module" in program ? basename(program.module) : "a command");
      return { judge: call, judgeName, judgeFingerprint: fingerprint };
    }
    if (model === undefined) throw misuse("--judge-url needs --judge-model");
    const headers = parseHeaders("--judge-header", values["judge-header"]);
    const parameters = parseParameters("--judge-param", values["judge-param"]);
    const key = readKey("--judge-key-env", values["judge-key-env"], JUDGE_KEY);
    const examples =
      values["judge-examples"] === undefined ? undefined : await readLabelledCases(values["judge-examples"]);
    const chat = this.connect("judge", { url, model, key, headers, parameters, refusals: "unusable" });
    const judgeFingerprint = fingerprintEndpoint(headers, url, model, parameters, brief, examples);
    return { judge: modelJudge(chat, { brief, examples }), judgeName: model, judgeFingerprint };
  }

  async user(values: Values<typeof userOptions>): Promise<{ user?: SimulatedUser; userFingerprint?: string }> {
    if (listGiven(values, "user-").length === 0) return {};
    const { "user-url": url = "", "user-model": model } = values;
    const program = chooseProgram(values, "user", "user-url", ["user-model", "user-key-env"]);
    if (program) {
      const { call, fingerprint } = await this.start(startUser, program);
      return { user: call, userFingerprint: fingerprint };
    }
    if (model === undefined) throw misuse("--user-url needs --user-model");
    const key = readKey("--user-key-env", values["user-key-env"], USER_KEY);
    const chat = this.connect("user", { url, model, key, refusals: "unusable" });
    return { user: modelUser(chat), userFingerprint: fingerprintEndpoint({}, url, model) };
  }

  /** A line for each party whose server reported its tokens. */
  describeTokens(): string[] {
    return Object.entries(this.tokens).map(
      ([party, { input, output }]) =>
        `The ${party} used ${grouped(input)} input tokens and ${grouped(output)} output tokens.`,
    );
  }

  private async start<Call>(
    start: (program: Program, options: object) => Promise<Running<Call>>,
    program: Program,
  ): Promise<Running<Call>> {
    const party = await start(program, { timeoutMs: this.timeoutMs, concurrency: this.concurrency });
    this.running.push(party);
    return party;
  }

  private connect(party: Party, endpoint: Endpoint): ReturnType<typeof chatEndpoint> {
    const onUsage = ({ input, output }: Tokens): void => {
      const sum = (this.tokens[party] ??= { input: 0, output: 0 });
      sum.input += input;
      sum.output += output;
    };
    const { timeoutMs, retries } = this;
    return chatEndpoint({ ...endpoint, timeoutMs, retries, transport: nodeTransport(), onUsage });
  }
}

export function misuse(message: string, hint?: string): InputError {
  return new InputError(message, { reason: "invalid-option", hint });
}

/** The options that were given, of those whose names begin so. */
function listGiven(values: object, prefix = ""): string[] {
  const isGiven = (value: unknown): boolean => (Array.isArray(value) ? value.length > 0 : (value ?? false) !== false);
  return Object.entries(values).flatMap(([name, value]) => (name.startsWith(prefix) && isGiven(value) ? name : []));
}

export function namesJudge(values: JudgeValues): boolean {
  return listGiven(values, "judge-").length > 0;
}

/** The party's module or command, or undefined if it is an endpoint. */
function chooseProgram(
  values: Readonly<Record<string, unknown>>,
  party: Party,
  urlOption: string,
  ofEndpoint: readonly string[],
): Program | undefined {
  const [url, module, command] = [urlOption, `${party}-module`, `${party}-command`].map((name) => values[name]);
  if ([url, module, command].filter((value) => value !== undefined).length !== 1) {
    throw misuse(`name the ${party} with one of --${urlOption}, --${party}-module and --${party}-command`);
  }
  if (url !== undefined) return undefined;
  const stray = listGiven(values).find((name) => ofEndpoint.includes(name));
  if (stray !== undefined) throw misuse(`--${stray} is for an endpoint at --${urlOption}`);
  return typeof module === "string" ? { module } : { command: String(command) };
}

/** The variable's name is not quoted, since a key may have been given in its place. */
function readKey(flag: string, variable: string | undefined, usual: string): string | undefined {
  const key = process.env[variable ?? usual];
  if (variable === undefined || key) return key;
  throw misuse(`${flag} takes the name of an environment variable, and that one is not set`);
}

export function parsePairs(flag: string, example: string, pairs: readonly string[]): [string, string][] {
  return pairs.map((pair) => {
    const [, key, text = ""] = /^([^=]+)=([^]*)$/.exec(pair) ?? [];
    if (key === undefined) throw misuse(`${flag} takes KEY=VALUE, as in ${example}, not ${show(pair)}`);
    return [key, text];
  });
}

function parseParameters(flag: string, pairs: readonly string[]): JsonObject {
  const parse = (text: string): unknown => (text === "null" ? null : (parseExactJson(text) ?? text));
  return Object.fromEntries(parsePairs(flag, "temperature=0", pairs).map(([key, text]) => [key, parse(text)]));
}

/** Of all that decides the answers. Credentials are left out: a new key is the usual cure for a spent quota. */
function fingerprintEndpoint(headers: Record<string, string>, ...settings: unknown[]): string {
  const plain = Object.entries(headers).filter(([name]) => !/auth|key|token|secret|cookie/i.test(name));
  return createHash("sha256")
    .update(stringifyJson([plain, settings]))
    .digest("hex");
}

/** §5.4: the same model at the same address may be the agent itself, persona and all. */
export function refuseSelfReport(model: string, address: string | undefined, values: JudgeValues): void {
  const { "judge-url": url = "", "judge-model": judgeModel } = values;
  if (model !== judgeModel || address === undefined) return;
  const base = (text: string): string => text.replace(/\/+$/, "").replace(/\/chat\/completions$/, "");
  if (base(address) !== base(url)) return;
  throw misuse(
    "the judge is the agent's own model at its own address, and §5.4 rules out self-report",
    "Name another model or another address as the judge.",
  );
}

export function showJudging(io: Io): (done: number, total: number) => void {
  return (done, total) => io.progress(`Judged ${done} of ${total}`);
}

/** Runs a job that needs only a judge, keeping its verdicts if the user named a journal. */
export function withJudge<T>(
  parties: Parties,
  values: JudgeValues & { journal: string | undefined },
  io: Io,
  job: (options: JudgeOptions) => Promise<T>,
): Promise<T> {
  const { journal } = values;
  const kept =
    journal === undefined ? "With --journal, the verdicts would be kept." : `The verdicts so far are in ${journal}.`;
  const run = async (): Promise<T> => {
    const { judge, judgeFingerprint } = await parties.judge(values);
    const options = { concurrency: parties.concurrency, onProgress: showJudging(io) };
    if (journal === undefined) return job({ ...options, judge });
    return withKeptVerdicts(journal, judge, { judgeFingerprint, onNote: io.say }, (one) =>
      job({ ...options, judge: one }),
    );
  };
  return parties.during(run, () => io.say(`Interrupted. ${kept}`));
}
