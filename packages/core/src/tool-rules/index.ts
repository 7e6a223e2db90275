export { cacheByWord } from "./cache.js";
export {
  compileExpression,
  type CompileOptions,
  compileToolRules,
  type Expression,
  findRuleFaults,
  type RuleSource,
} from "./compile.js";
export { CallHistory } from "./history.js";
export {
  type CallContext,
  type CompiledRule,
  describeViolation,
  ToolRules,
  type Variable,
  type Violation,
} from "./rules.js";
export type { ForbiddenTool, ToolRule } from "./schema.js";
export { hasWildcard, matchesTool } from "./tool-names.js";
