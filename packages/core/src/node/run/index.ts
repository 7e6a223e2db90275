export { appendLines, type Ending, readAppendOnly } from "./append-only.js";
export { commandCallee, type CommandOptions } from "./command.js";
export { fingerprintProgram } from "./fingerprint.js";
export { Journal } from "./journal.js";
export { LineProcess, type LineReply } from "./line-process.js";
export { moduleCallee, type ModuleOptions } from "./module.js";
export { runInterruptibly } from "./signals.js";
export { nodeTransport } from "./transport.js";
