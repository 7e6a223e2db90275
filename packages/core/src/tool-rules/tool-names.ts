// Matches a tool's name against a rule's, whatever a server or a chat template has added to it.
import { RE2JS } from "re2js";
import { compilePattern } from "./functions.js";

/** How hosts and frameworks put a server's name before a tool's. */
const SERVER_PREFIX = "(?:.*(?:__|[./:])|mcp_.*_)?";
const IS_SERVER_PREFIX = new RegExp(`^${SERVER_PREFIX}$`, "s");
/** A server that misreads a chat template leaves its tokens on the name, as in `pay<|channel|>commentary`. */
const TEMPLATE_TOKENS = /<[|｜].*/s;

/** `mcp__shop__issueRefund` is `issueRefund`. */
export function toBareName(fullName: string): string {
  const name = fullName.includes("<") ? fullName.replace(TEMPLATE_TOKENS, "") : fullName;
  return name.startsWith("mcp__") ? name.replace(/^mcp__.+?__(?=.)/, "") : name;
}

export function hasWildcard(glob: string): boolean {
  return /[*?{[]/.test(glob);
}

/** Whether `glob` names a tool. Some frameworks run a tool whatever the case of its name, so case is ignored. */
export function matchesTool(fullName: string, glob: string): boolean {
  if (fullName === glob || glob === "*") return true;
  const name = fullName.replace(TEMPLATE_TOKENS, "").trim().toLowerCase();
  const wanted = glob.trim().toLowerCase();
  if (hasWildcard(wanted)) return compilePattern(`(?s)^${SERVER_PREFIX}${translateGlob(wanted)}$`).test(name);
  return name.endsWith(wanted) && IS_SERVER_PREFIX.test(name.slice(0, name.length - wanted.length));
}

function translateGlob(glob: string): string {
  return glob.replace(/\{([^{}]*)\}|\[!?\w[\w-]*\]|\W/gu, (token, choices: string | undefined) => {
    if (choices !== undefined) return `(?:${choices.split(",").map(translateGlob).join("|")})`;
    if (token.startsWith("[") && token.endsWith("]")) return token.replace("!", "^");
    if (token === "*") return ".*";
    return token === "?" ? "." : RE2JS.quote(token);
  });
}
