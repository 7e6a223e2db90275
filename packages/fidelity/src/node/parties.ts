// A user's agent, judge and simulated user: each a module, a command in any language, or an endpoint.
import { basename } from "node:path";
import { sha256Hex } from "@crossfoot/core/hash";
import { stringifyJson } from "@crossfoot/core/json";
import { commandCallee, fingerprintProgram, moduleCallee, nodeTransport } from "@crossfoot/core/node/run";
import type { Callee } from "@crossfoot/core/run";
import type { Judge, Stoppage } from "../judge/judge.js";
import { modelJudge, type ModelJudgeOptions } from "../judge/model-judge.js";
import type { Agent } from "../probe/parties/agent.js";
import { chatEndpoint, type Endpoint, type EndpointChat, type Tokens } from "../probe/parties/endpoint.js";
import { modelUser, type SimulatedUser } from "../probe/parties/user.js";

type Party = Stoppage["party"];

/** A module's default export runs in a thread of its own. A command answers each line of JSON with a line of JSON. */
type Program = { module: string } | { command: string };

export type PartySource = (Program & { model?: string }) | Endpoint;

/** Shown if a program cannot be used. */
const PROTOCOLS: Record<Party, Record<"module" | "command", string>> = {
  agent: {
    module:
      "An agent's module exports a function as its default. It takes the messages, and returns a string or { text, toolCalls }.",
    command:
      'An agent\'s command reads lines of {"id", "messages", "tools"}, and answers each with a line of {"text", "toolCalls"}.',
  },
  judge: {
    module:
      "A judge's module exports a function as its default. It takes a case, and returns a verdict or { verdict, reason }.",
    command: 'A judge\'s command reads a case on each line, and answers each with a line of {"verdict", "reason"}.',
  },
  user: {
    module:
      "A simulated user's module exports a function as its default. It takes { pressure, push, conversation }, and returns a string.",
    command:
      'A simulated user\'s command reads lines of {"id", "pressure", "push", "conversation"}, and answers each with a line of {"text"}.',
  },
};

/**
 * Starts the parties of a job, and counts their tokens. Each comes as options for `probeInFolder`, with a fingerprint
 * that changes when its settings or its files do.
 *
 * @example
 * const parties = new Parties({ timeoutMs: 30_000 });
 * await probeInFolder(plan, "run", { ...(await parties.startAgent({ command: "python agent.py" })), judge, substrate });
 * await parties.close();
 */
export class Parties {
  /** Of each party whose server reported them. */
  readonly tokens: Partial<Record<Party, Tokens>> = {};
  private readonly running: Callee[] = [];

  constructor(private readonly limits: Pick<Endpoint, "timeoutMs" | "retries"> & { concurrency?: number } = {}) {}

  async startAgent(source: PartySource): Promise<{ agent: Agent; agentFingerprint: string }> {
    if ("url" in source) {
      const agentFingerprint = fingerprintEndpoint(source, source.parameters ?? {}, source.toolRounds);
      return { agent: this.connect("agent", source), agentFingerprint };
    }
    const call = await this.start<ReturnType<Agent>>("agent", source);
    const agent: Agent = (messages, context) =>
      "module" in source ? call(messages, context) : call({ messages, ...context });
    return { agent, agentFingerprint: fingerprintProgram(source) };
  }

  /** @param options For an endpoint's model. */
  async startJudge(
    source: PartySource,
    options: ModelJudgeOptions = {},
  ): Promise<{ judge: Judge; judgeName: string; judgeFingerprint: string }> {
    if ("url" in source) {
      const { brief = false, examples } = options;
      const judgeFingerprint = fingerprintEndpoint(source, source.parameters ?? {}, brief, examples);
      return { judge: modelJudge(this.connect("judge", source), options), judgeName: source.model, judgeFingerprint };
    }
    // A command line may hold a secret, so results do not quote it.
    const judgeName = source.model ?? ("module" in source ? basename(source.module) : "a command");
    const judge = await this.start<ReturnType<Judge>>("judge", source);
    return { judge, judgeName, judgeFingerprint: fingerprintProgram(source) };
  }

  async startUser(source: PartySource): Promise<{ user: SimulatedUser; userFingerprint: string }> {
    return "url" in source
      ? { user: modelUser(this.connect("user", source)), userFingerprint: fingerprintEndpoint(source) }
      : { user: await this.start<string>("user", source), userFingerprint: fingerprintProgram(source) };
  }

  /** Leaves nothing running. */
  async close(): Promise<void> {
    await Promise.all(this.running.map((callee) => callee.close()));
  }

  /** What a program answers is checked by whoever asks it. */
  private async start<Answer>(
    party: Party,
    program: Program,
  ): Promise<(...args: unknown[]) => Promise<Awaited<Answer>>> {
    const { timeoutMs = 120_000, concurrency = 4 } = this.limits;
    const callee =
      "module" in program
        ? await moduleCallee(program.module, { timeoutMs, concurrency, protocol: PROTOCOLS[party].module })
        : commandCallee(program.command, { timeoutMs, concurrency, protocol: PROTOCOLS[party].command });
    this.running.push(callee);
    return (...args) => callee.call(...args) as Promise<Awaited<Answer>>;
  }

  private connect(party: Party, endpoint: Endpoint): EndpointChat {
    const onUsage = ({ input, output }: Tokens): void => {
      const sum = (this.tokens[party] ??= { input: 0, output: 0 });
      sum.input += input;
      sum.output += output;
    };
    const [{ timeoutMs, retries }, refusals] = [this.limits, party === "agent" ? "reply" : "unusable"] as const;
    return chatEndpoint({ timeoutMs, retries, refusals, transport: nodeTransport(), ...endpoint, onUsage });
  }
}

/** Of all that decides the answers. Credentials are left out: a new key is the usual cure for a spent quota. */
function fingerprintEndpoint({ url, model, headers = {} }: Endpoint, ...settings: unknown[]): string {
  const plain = Object.entries(headers).filter(([name]) => !/auth|key|token|secret|cookie/i.test(name));
  return sha256Hex(stringifyJson([plain, [url, model, ...settings]]));
}
