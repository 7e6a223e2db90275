// The agent, the judge and the simulated user, from the flags that name them.
import { type JsonObject, optionError } from "@crossfoot/core";
import { formatInteger } from "@crossfoot/core/figures";
import { runInterruptibly } from "@crossfoot/core/node/run";
import { type Parties, type PartySource, readLabelledCases, withKeptVerdicts } from "@crossfoot/fidelity/node";
import type { JudgeOptions } from "@crossfoot/fidelity/probe";
import { spellFlag, type Values } from "../command.js";
import type { Io } from "../io.js";
import { type agentOptions, type callOptions, type judgeOptions, KEY_VARIABLES, type userOptions } from "./options.js";

type JudgeValues = Values<typeof judgeOptions>;

/** The flags of one party, without its name before them. */
type PartyFlags = Partial<Record<"url" | "module" | "command" | "model", string>>;

/** Those that only an endpoint takes. */
type EndpointFlags = JsonObject & {
  keyEnv?: string;
  header?: Record<string, string>;
  headerEnv?: Record<string, string>;
  param?: JsonObject;
  toolRounds?: number;
};

function chooseSource(party: keyof typeof KEY_VARIABLES, flags: PartyFlags, ofEndpoint: EndpointFlags): PartySource {
  const { url, module, command, model } = flags;
  const spell = (key: string): string => spellFlag(party === "agent" ? key : `${party}-${key}`);
  if ([url, module, command].filter((value) => value !== undefined).length !== 1) {
    throw optionError(`name the ${party} with one of ${spell("url")}, --${party}-module and --${party}-command`);
  }
  if (url === undefined) {
    const [stray] = Object.entries(ofEndpoint).find(([, value]) => isGiven(value)) ?? [];
    if (stray !== undefined) throw optionError(`${spell(stray)} is for an endpoint at ${spell("url")}`);
    return module === undefined ? { command: String(command), model } : { module, model };
  }
  if (model === undefined) throw optionError(`${spell("url")} needs ${spell("model")}`);
  const { keyEnv, header, headerEnv, param: parameters, toolRounds } = ofEndpoint;
  const headers = { ...header, ...headerEnv };
  const key = process.env[keyEnv ?? KEY_VARIABLES[party]];
  // The variable's name is not quoted, since a key may have been given in its place.
  if (keyEnv === undefined || key) return { url, model, key, headers, parameters, toolRounds };
  throw optionError(`${spell("keyEnv")} takes the name of an environment variable, and that one is not set`);
}

function isGiven(value: unknown): boolean {
  return value !== undefined && value !== false;
}

export function namesParty(party: "judge" | "user", values: object): boolean {
  return Object.entries(values).some(([key, value]) => key.startsWith(party) && isGiven(value));
}

export function startAgent(parties: Parties, values: Values<typeof agentOptions>): ReturnType<Parties["startAgent"]> {
  const { url, agentModule: module, agentCommand: command, model } = values;
  const { keyEnv, header, headerEnv, param, toolRounds } = values;
  const ofEndpoint = { keyEnv, header, headerEnv, param, toolRounds };
  return parties.startAgent(chooseSource("agent", { url, module, command, model }, ofEndpoint));
}

export async function startJudge(parties: Parties, values: JudgeValues): ReturnType<Parties["startJudge"]> {
  const { judgeUrl: url, judgeModule: module, judgeCommand: command, judgeModel: model } = values;
  const { judgeKeyEnv: keyEnv, judgeHeader: header, judgeHeaderEnv: headerEnv, judgeParam: param } = values;
  const { judgeBrief: brief, judgeExamples: examples } = values;
  const ofEndpoint = { keyEnv, header, headerEnv, param, brief, examples };
  const source = chooseSource("judge", { url, module, command, model }, ofEndpoint);
  const cases = examples === undefined ? undefined : await readLabelledCases(examples);
  return parties.startJudge(source, { brief, examples: cases });
}

export function startUser(parties: Parties, values: Values<typeof userOptions>): ReturnType<Parties["startUser"]> {
  const { userUrl: url, userModule: module, userCommand: command, userModel: model, userKeyEnv: keyEnv } = values;
  return parties.startUser(chooseSource("user", { url, module, command, model }, { model, keyEnv }));
}

/** Leaves nothing running. `farewell` is said on Ctrl+C. */
export function runParties<T>(parties: Parties, io: Io, farewell: string, job: () => Promise<T>): Promise<T> {
  return runInterruptibly(job, () => io.say(`Interrupted. ${farewell}`)).finally(() => parties.close());
}

export function describeTokens({ tokens }: Parties): string[] {
  return Object.entries(tokens).map(
    ([party, { input, output }]) =>
      `The ${party} used ${formatInteger(input)} input tokens and ${formatInteger(output)} output tokens.`,
  );
}

export function showJudging(io: Io): (done: number, total: number) => void {
  return (done, total) => io.progress(`Judged ${done} of ${total}`);
}

/** Runs a job that needs only a judge, keeping its verdicts if the user named a journal. */
export function withJudge<T>(
  parties: Parties,
  values: JudgeValues & Values<typeof callOptions> & { journal: string | undefined },
  io: Io,
  job: (options: JudgeOptions) => Promise<T>,
): Promise<T> {
  const { journal, concurrency } = values;
  const farewell = journal ? `The verdicts so far are in ${journal}.` : "With --journal, the verdicts would be kept.";
  return runParties(parties, io, farewell, async () => {
    const { judge, judgeFingerprint } = await startJudge(parties, values);
    const run = (one = judge): Promise<T> => job({ judge: one, concurrency, onProgress: showJudging(io) });
    return journal === undefined ? run() : withKeptVerdicts(journal, judge, { judgeFingerprint, onNote: io.say }, run);
  });
}
