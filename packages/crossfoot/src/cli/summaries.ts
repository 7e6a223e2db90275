/** Of the commands of one word. They stand apart, so that `crossfoot --help` need not load those commands. */
export const SUMMARIES = {
  check: "Check the shape and the figures of records",
  verify: "Give one verdict on records and the evidence sent with them",
  rules: "List the rules, or those of one standard or kind",
  explain: "Say what a rule asks, why, and on what basis",
  schema: "Print a kind's JSON Schema, or list the kinds",
  init: "Write a small working example of a standard",
  mcp: "Serve the checkers as MCP tools on standard input and output",
};
