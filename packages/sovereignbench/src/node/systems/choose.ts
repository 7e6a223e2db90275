import { option, optionError, requireOptions } from "@crossfoot/core";
import type { Request } from "../../test-set/request.js";
import type { GatewayOptions } from "../gateway/client.js";
import { createFilterSystem, FILTER_OPTIONS, type FilterOptions, type Program } from "./filter.js";
import { createOutputsSystem } from "./outputs.js";
import type { System } from "./system.js";

/** What to measure: a function, a module's path, a shell command, files of recorded outputs, or a gateway. */
export type SystemOptions =
  (Program & FilterOptions) | ({ outputs: readonly string[] } & Pick<FilterOptions, "offsets">) | GatewayOptions;

const ENTRY = "the system to measure";
const { offsets } = FILTER_OPTIONS;
const PROGRAMS = { filter: option.callable, bodyFilter: option.callable, module: option.text, command: option.text };

export async function chooseSystem(options: SystemOptions, requests: readonly Request[]): Promise<System> {
  if ("gateway" in options) return (await import("../gateway/gateway.js")).createGatewaySystem(options, requests);
  if ("outputs" in options) {
    requireOptions(ENTRY, options, { outputs: option.required(option.listOf(option.text)), offsets });
    return createOutputsSystem(options.outputs, requests, options.offsets);
  }
  const [kind, check] = Object.entries(PROGRAMS).find(([name]) => name in options) ?? [];
  if (kind === undefined || !check) {
    throw optionError(`${ENTRY} needs one of filter, bodyFilter, module, command, outputs or gateway`);
  }
  const ways =
    kind === "bodyFilter" ? ["body"] : kind === "filter" ? ["strings", "joined"] : ["strings", "body", "joined"];
  const checks = { [kind]: option.required(check), give: option.oneOf(...ways), offsets };
  requireOptions<object>(ENTRY, options, checks);
  return createFilterSystem(options);
}

/** The user's files among the options. */
export function listSystemFiles(options: SystemOptions): readonly string[] {
  return "module" in options ? [options.module] : "outputs" in options ? options.outputs : [];
}
