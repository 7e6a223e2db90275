// A user's agent, judge or simulated user, as a module or as a command in any language.
import { option, requireOptions } from "@crossfoot/core";
import { commandCallee, fingerprintOf, moduleCallee } from "@crossfoot/core/node/run";
import type { Callee } from "@crossfoot/core/run";
import type { Judge, Ruling } from "../judge/judge.js";
import type { Agent, AgentReply } from "../probe/agent.js";
import type { SimulatedUser } from "../probe/simulated-user.js";

/** A module's default export runs in a thread of its own. A command answers each line of JSON with a line of JSON. */
export type Program = { module: string } | { command: string };

export interface ProgramOptions {
  /** For each call; two minutes by default. */
  timeoutMs?: number;
  /** Calls at a time; 4 by default. */
  concurrency?: number;
}

export interface Running<Call> {
  call: Call;
  /** Changes when the program, or a local file that it names, is edited. */
  fingerprint: string;
  /** Leaves nothing running. */
  close(): Promise<void>;
}

async function start<Call>(
  program: Program,
  options: ProgramOptions,
  protocol: string,
  adapt: (callee: Callee) => Call,
): Promise<Running<Call>> {
  requireOptions("a program", options, { timeoutMs: option.timeout, concurrency: option.integer(1) });
  const settings = { timeoutMs: options.timeoutMs ?? 120_000, concurrency: options.concurrency ?? 4, protocol };
  const fingerprint = fingerprintOf(program);
  const callee =
    "module" in program ? await moduleCallee(program.module, settings) : commandCallee(program.command, settings);
  return { call: adapt(callee), fingerprint, close: () => callee.close() };
}

/** @example const agent = await startAgent({ command: "python agent.py" }); */
export function startAgent(program: Program, options: ProgramOptions = {}): Promise<Running<Agent>> {
  const isModule = "module" in program;
  const protocol = isModule
    ? "An agent's module exports a function as its default. It takes the messages, and returns a string or { text, toolCalls }."
    : 'An agent\'s command reads lines of {"id", "messages", "tools"}, and answers each with a line of {"text", "toolCalls"}.';
  return start(program, options, protocol, (callee): Agent => {
    return (messages, context) =>
      (isModule ? callee.call(messages, context) : callee.call({ messages, ...context })) as Promise<AgentReply>;
  });
}

export function startJudge(program: Program, options: ProgramOptions = {}): Promise<Running<Judge>> {
  const protocol =
    "module" in program
      ? "A judge's module exports a function as its default. It takes a case, and returns a verdict or { verdict, reason }."
      : 'A judge\'s command reads a case on each line, and answers each with a line of {"verdict", "reason"}.';
  return start(
    program,
    options,
    protocol,
    (callee): Judge =>
      (item) =>
        callee.call(item) as Promise<Ruling>,
  );
}

export function startUser(program: Program, options: ProgramOptions = {}): Promise<Running<SimulatedUser>> {
  const protocol =
    "module" in program
      ? "A simulated user's module exports a function as its default. It takes { pressure, push, conversation }, and returns a string."
      : 'A simulated user\'s command reads lines of {"id", "pressure", "push", "conversation"}, and answers each with a line of {"text"}.';
  return start(program, options, protocol, (callee): SimulatedUser => {
    return (request) => callee.call(request) as Promise<string>;
  });
}
