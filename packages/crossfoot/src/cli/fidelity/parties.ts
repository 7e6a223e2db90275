// The agent and the judge, from the options that name them.
import { basename } from "node:path";
import { grouped } from "@crossfoot/core/figures";
import { interruptible, nodeTransport } from "@crossfoot/core/node/run";
import { type Program, readLabelledCases, type Running, startAgent, startJudge } from "@crossfoot/fidelity/node";
import { type Agent, chatEndpoint, type Endpoint, type Judge, modelJudge } from "@crossfoot/fidelity/probe";
import { integerArgument, numberArgument } from "../arguments.js";
import type { Values } from "../command.js";
import { fingerprintOfEndpoint, headersOf, keyFrom, misuse, parametersOf } from "./endpoints.js";
import { AGENT_KEY, type agentOptions, type callOptions, JUDGE_KEY, type judgeOptions } from "./party-options.js";

type JudgeValues = Values<typeof judgeOptions>;
type Tokens = Parameters<NonNullable<Endpoint["onUsage"]>>[0];

function programOf(module: string | undefined, command: string | undefined): Program | undefined {
  return module !== undefined ? { module } : command !== undefined ? { command } : undefined;
}

const countGiven = (...values: unknown[]): number => values.filter((value) => value !== undefined).length;

export function namesJudge(values: JudgeValues): boolean {
  return countGiven(values["judge-url"], values["judge-model"], values["judge-module"], values["judge-command"]) > 0;
}

/** Starts a command's agent and judge, counts their tokens, and leaves nothing running. */
export class Parties {
  readonly concurrency: number | undefined;
  readonly tokens: { agent?: Tokens; judge?: Tokens } = {};
  private readonly timeoutMs: number;
  private readonly retries: number | undefined;
  private readonly running: Running<unknown>[] = [];

  constructor({ concurrency, timeout, retries }: Values<typeof callOptions>) {
    this.concurrency = integerArgument("--concurrency", concurrency, { min: 1, max: 256 });
    this.timeoutMs = 1000 * (numberArgument("--timeout", timeout, { min: 0.001, max: 86_400 }) ?? 120);
    this.retries = integerArgument("--retries", retries, { max: 20 });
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
    const { url, model, "agent-module": module, "agent-command": command } = values;
    if (countGiven(url, module, command) !== 1)
      throw misuse("name the agent with one of --url, --agent-module and --agent-command");
    const program = programOf(module, command);
    if (program) {
      const { call, fingerprint } = await this.start(startAgent, program);
      return { agent: call, agentFingerprint: fingerprint };
    }
    const [headers, parameters] = [headersOf("--header", values.header), parametersOf("--param", values.param)];
    const toolRounds = integerArgument("--tool-rounds", values["tool-rounds"], { min: 1, max: 50 });
    const key = keyFrom("--key-env", values["key-env"], AGENT_KEY);
    const agent = this.endpoint("agent", { url: url ?? "", model, key, headers, parameters, toolRounds });
    return { agent, agentFingerprint: fingerprintOfEndpoint(headers, url, model, parameters, toolRounds) };
  }

  async judge(values: JudgeValues): Promise<{ judge: Judge; judgeName: string; judgeFingerprint: string }> {
    const { "judge-url": url, "judge-model": model, "judge-module": module, "judge-command": command } = values;
    const { "judge-brief": brief, "judge-examples": examplesFile } = values;
    const program = programOf(module, command);
    if (countGiven(url, module, command) !== 1 || (!program && model === undefined)) {
      throw misuse("name the judge with --judge-url and --judge-model, with --judge-module, or with --judge-command");
    }
    if (program) {
      if (brief || examplesFile !== undefined)
        throw misuse("--judge-brief and --judge-examples are for a judge at --judge-url");
      const { call, fingerprint } = await this.start(startJudge, program);
      // A command line may hold a secret, so results do not quote it.
      return {
        judge: call,
        judgeName: model ?? (module ? basename(module) : "a command"),
        judgeFingerprint: fingerprint,
      };
    }
    const headers = headersOf("--judge-header", values["judge-header"]);
    const parameters = parametersOf("--judge-param", values["judge-param"]);
    const key = keyFrom("--judge-key-env", values["judge-key-env"], JUDGE_KEY);
    const examples = examplesFile === undefined ? undefined : await readLabelledCases(examplesFile);
    const chat = this.endpoint("judge", {
      url: url ?? "",
      model: model ?? "",
      key,
      headers,
      parameters,
      refusals: "unusable",
    });
    const judgeFingerprint = fingerprintOfEndpoint(headers, url, model, parameters, brief, examples);
    return { judge: modelJudge(chat, { brief, examples }), judgeName: model ?? "", judgeFingerprint };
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

  private endpoint(party: "agent" | "judge", endpoint: Endpoint): ReturnType<typeof chatEndpoint> {
    const onUsage = ({ input, output }: Tokens): void => {
      const sum = (this.tokens[party] ??= { input: 0, output: 0 });
      sum.input += input;
      sum.output += output;
    };
    return chatEndpoint({
      ...endpoint,
      timeoutMs: this.timeoutMs,
      retries: this.retries,
      transport: nodeTransport(),
      onUsage,
    });
  }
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
