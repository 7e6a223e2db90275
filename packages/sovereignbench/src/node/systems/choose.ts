import type { Request } from "../../test-set/request.js";
import { type GatewayOptions, gatewaySystem } from "../gateway/gateway.js";
import { commandSystem } from "./command.js";
import { type Filter, functionSystem } from "./function.js";
import { moduleSystem } from "./module.js";
import { outputsSystem } from "./outputs.js";
import type { System } from "./system.js";

/** What to measure: a function, a module's path, a shell command, files of recorded outputs, or a gateway. */
export type SystemOptions =
  { filter: Filter } | { module: string } | { command: string } | { outputs: readonly string[] } | GatewayOptions;

export async function chooseSystem(options: SystemOptions, requests: readonly Request[]): Promise<System> {
  if ("filter" in options) return functionSystem(options.filter);
  if ("module" in options) return moduleSystem(options.module);
  if ("command" in options) return commandSystem(options.command);
  return "outputs" in options ? outputsSystem(options.outputs, requests) : gatewaySystem(options);
}

/** The user's files among the options. */
export function filesOf(options: SystemOptions): readonly string[] {
  return "module" in options ? [options.module] : "outputs" in options ? options.outputs : [];
}
