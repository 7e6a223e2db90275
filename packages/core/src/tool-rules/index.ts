export { matchesTool } from "./functions.js";
export { CallHistory } from "./history.js";
export {
  type CallContext,
  type CompiledRule,
  compileExpression,
  type CompileOptions,
  compileToolRules,
  describeViolation,
  type Expression,
  findRuleFaults,
  type RuleSource,
  ToolRules,
  type Variable,
  type Violation,
} from "./rules.js";
export type { ForbiddenTool, ToolRule } from "./schema.js";
