import { existsSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import {
  coreRules,
  findRule,
  InputError,
  inputKind,
  isInputError,
  type Kind,
  parseSettings,
  pointerTo,
  type Rule,
  type RuleSettings,
} from "@crossfoot/core";
import { readRecords } from "@crossfoot/core/node";
import { plainShape } from "../plain-shape.js";
import { rules } from "../standards.js";
import { resolveGlob } from "./globs.js";

export interface Config {
  rules?: RuleSettings;
  strict?: boolean;
  /** Globs of paths that `check` leaves out. `readConfig` makes them absolute, from the config file's folder. */
  ignore?: string[];
  /** Parts of values that `leak gate` and `leak explain` let through, such as `CARD=last:4`. */
  allow?: string[];
}

const NAMES = ["crossfoot.config.json", "crossfoot.config.yaml", "crossfoot.config.yml"];

function defineConfigKind(): Kind<Config> {
  const shape = plainShape<Config>({
    type: "object",
    properties: {
      $schema: {},
      rules: { type: "object", additionalProperties: { type: "string", enum: ["off", "warning", "error"] } },
      strict: { type: "boolean" },
      ignore: { type: "array", items: { type: "string", minLength: 1 } },
      allow: { type: "array", items: { type: "string", minLength: 1 } },
    },
    additionalProperties: false,
  });
  const settable: Rule<Config> = {
    ...findRule("core/value", coreRules),
    check(config, context) {
      for (const [id, level] of Object.entries(config.rules ?? {})) {
        try {
          parseSettings({ [id]: level }, rules);
        } catch (error) {
          if (!isInputError(error)) throw error;
          context.report({ pointer: pointerTo("/rules", id), atKey: true, message: error.message });
        }
      }
    },
  };
  return inputKind("config", "config file", shape, settable);
}

/** The nearest config file, from `folder` up to the root of its repository. */
export function findConfig(folder: string): string | undefined {
  for (let at = resolve(folder); ; at = dirname(at)) {
    const path = NAMES.map((name) => join(at, name)).find(existsSync);
    if (path !== undefined) return relative(".", path);
    if (at === dirname(at) || existsSync(join(at, ".git"))) return undefined;
  }
}

/** Throws an `InputError` whose findings give the line of each fault. An empty file sets nothing. */
export async function readConfig(path: string): Promise<Config> {
  const [config, ...others] = await readRecords(path, defineConfigKind());
  if (others.length > 0) throw new InputError(`${path} should hold one object, and holds ${others.length + 1}`);
  if (!config) return {};
  const { strict, rules: settings = {}, ignore, allow } = config;
  return {
    strict,
    rules: settings,
    allow,
    ...(ignore && { ignore: ignore.map((glob) => resolveGlob(dirname(path), glob)) }),
  };
}
