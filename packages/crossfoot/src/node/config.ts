import { existsSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import {
  didYouMean,
  InputError,
  isInputError,
  isObject,
  parseSettings,
  type RuleSettings,
  show,
} from "@crossfoot/core";
import { forEachRecord } from "@crossfoot/core/node";
import { rules } from "../standards.js";

export interface Config {
  rules?: RuleSettings;
  strict?: boolean;
}

const NAMES = ["crossfoot.config.json", "crossfoot.config.yaml", "crossfoot.config.yml"];
const KEYS = ["rules", "strict"];

/** The nearest config file, from `folder` up to the root of its repository. */
export function findConfig(folder: string): string | undefined {
  for (let at = resolve(folder); ; at = dirname(at)) {
    const path = NAMES.map((name) => join(at, name)).find(existsSync);
    if (path !== undefined) return relative(".", path);
    if (at === dirname(at) || existsSync(join(at, ".git"))) return undefined;
  }
}

/** Throws an `InputError` that names the place of any fault. */
export async function readConfig(path: string): Promise<Config> {
  let config: Config | undefined;
  await forEachRecord(path, (record) => {
    const { value, faults, source } = record;
    const faultAt = (pointer: string, message: string, hint?: string): InputError => {
      const { line, column } = source.place(record.span(pointer, true));
      return new InputError(`${path}:${line}:${column}: ${message}`, { hint });
    };
    if (faults.length > 0) {
      throw new InputError(`${path} cannot be read`, { findings: faults.map((fault) => ({ file: path, ...fault })) });
    }
    if (config || !isObject(value)) throw faultAt("", "a config file holds one object");
    const unknown = Object.keys(value).find((key) => !KEYS.includes(key) && key !== "$schema");
    if (unknown !== undefined) {
      const hint = 'The keys are "rules" and "strict".';
      throw faultAt(`/${unknown}`, `unknown key ${show(unknown)}${didYouMean(unknown, KEYS)}`, hint);
    }
    const { strict, rules: given = {} } = value;
    if (strict !== undefined && typeof strict !== "boolean") throw faultAt("/strict", "strict is true or false");
    if (!isObject(given)) throw faultAt("/rules", 'rules maps rule ids to "off", "warning" or "error"');
    const settings = Object.entries(given).flatMap(([id, level]) => {
      try {
        return Object.entries(parseSettings({ [id]: level }, rules));
      } catch (error) {
        throw isInputError(error) ? faultAt(`/rules/${id.replace("/", "~1")}`, error.message, error.hint) : error;
      }
    });
    config = { strict, rules: Object.fromEntries(settings) };
  });
  return config ?? {};
}
