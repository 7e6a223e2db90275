import { countOf, InputError, option, requireOptions } from "@crossfoot/core";
import { FEWEST_RUNS } from "../report/build.js";
import type { About } from "../schema/index.js";
import type { ObserveOptions } from "./observe.js";
import type { SystemOptions } from "./systems/choose.js";

export interface MeasureOptions extends ObserveOptions {
  system: SystemOptions;
  /** The path of the test set. */
  testSet: string;
  /** The tester's declarations, or the path of their file. Without them there are figures, but no report. */
  about?: string | About;
  /** The folder for report.json, records.jsonl and report.html. */
  out: string;
  /** All that the test set has, by default. */
  classes?: readonly string[];
  /** Matches what the filter puts in place of a value. Learnt from its outputs by default. */
  placeholder?: string | RegExp;
  /** At least three, which is the default. */
  runs?: number;
  /** Also writes kept-outputs.jsonl, which holds what the system sent on, leaks included. Only its owner can read it. */
  keepOutputs?: boolean;
  now?: Date | number;
}

const MOST_RUNS = 1000;

export function requireMeasureOptions(options: MeasureOptions): void {
  requireOptions("measureLeaks", options, {
    system: option.required(option.object),
    testSet: option.required(option.text),
    about: option.either(option.text, option.object),
    out: option.required(option.text),
    classes: option.listOf(option.text),
    placeholder: option.either(
      option.text,
      option.is("a RegExp", (value) => value instanceof RegExp),
    ),
    runs: option.is(`a whole number up to ${MOST_RUNS}, since the standard asks for at least three runs`, (runs) =>
      option.integer(FEWEST_RUNS, MOST_RUNS).accepts(runs),
    ),
    keepOutputs: option.flag,
    now: option.time,
    timeoutMs: option.timeout,
    concurrency: option.integer(1, 4096),
    signal: option.signal,
    onProgress: option.callable,
    onNotice: option.callable,
  });
}

export function runsOf(asked: number | undefined, recorded: number | undefined): number {
  if (asked !== undefined && recorded !== undefined && asked !== recorded) {
    throw new InputError(`${asked} runs were asked for, and the recorded outputs hold ${countOf(recorded, "run")}`, {
      reason: "invalid-option",
    });
  }
  return recorded ?? asked ?? FEWEST_RUNS;
}
