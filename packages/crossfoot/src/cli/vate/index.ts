import type { CommandSet } from "../command.js";

export const commands: CommandSet = {};
