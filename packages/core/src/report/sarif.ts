import type { Finding, Place, Severity } from "../check/finding.js";
import type { JsonObject } from "../check/json.js";
import type { RuleInfo } from "../check/rule.js";
import { decideOutcome, type Outcome, type Reporter, type ReporterOptions } from "./reporter.js";
import { printable } from "./terminal-text.js";
import { describeBasis, toUri } from "./wording.js";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const OPENING = `{\n  "$schema": "${SCHEMA}",\n  "version": "2.1.0",\n  "runs": [{\n    "results": [`;
const LEVELS: Record<Severity, string> = { error: "error", warning: "warning", info: "note" };

/** SARIF 2.1.0. The results come first, one to a line, and the rules that they used after them. */
export function sarifReporter(options: ReporterOptions): Reporter {
  const { write, rules = [], strict = false, version, pathSeparator } = options;
  const indexes = new Map<string, number>();

  function toLocation({ file, line, column, endColumn }: Place, pointer?: string): JsonObject {
    const region = line === undefined ? undefined : { startLine: line, startColumn: column, endColumn };
    return {
      physicalLocation:
        file === undefined ? undefined : { artifactLocation: { uri: toUri(file, pathSeparator) }, region },
      logicalLocations: pointer ? [{ fullyQualifiedName: pointer }] : undefined,
    };
  }

  function toResult(finding: Finding): JsonObject {
    const { file, kind, rule, severity, pointer, message, expected, actual, fix, related } = finding;
    if (!indexes.has(rule)) indexes.set(rule, indexes.size);
    return {
      ruleId: rule,
      ruleIndex: indexes.get(rule),
      level: LEVELS[severity],
      message: toMessage(message),
      locations: file === undefined && pointer === "" ? undefined : [toLocation(finding, pointer)],
      relatedLocations: related?.map((place, id) => ({
        id,
        ...toLocation({ ...place, file: place.file ?? file }, place.pointer),
        message: toMessage(place.message),
      })),
      properties: { kind, pointer, expected, actual, fix },
    };
  }

  return {
    finding(finding) {
      write(`${indexes.size === 0 ? OPENING : ","}\n      ${printable(JSON.stringify(toResult(finding)))}`);
    },
    end(summary, conclusion) {
      const used = [...indexes.keys()].map((id) => ({ id, ...describe(rules.find((rule) => rule.id === id)) }));
      const rest = {
        tool: { driver: { name: "crossfoot", version, rules: used } },
        invocations: [toInvocation(decideOutcome(summary, strict, conclusion))],
        columnKind: "utf16CodeUnits",
        properties: { summary, data: conclusion?.data },
      };
      const lines = JSON.stringify(rest, null, 2).split("\n").slice(1);
      write(`${indexes.size === 0 ? OPENING : "\n    "}],\n  ${lines.map(printable).join("\n  ")}]\n}\n`);
    },
  };
}

/** Even in a plain message, `[text](target)` is a link, and every literal brace must be doubled (SARIF §3.11.5). */
function toMessage(text: string): JsonObject {
  return { text: text.replaceAll("](", "] (").replace(/[{}]/g, "$&$&") };
}

function describe(rule: RuleInfo | undefined): JsonObject | undefined {
  if (!rule) return undefined;
  return {
    shortDescription: toMessage(rule.summary),
    fullDescription: toMessage(rule.explanation),
    help: toMessage(`${rule.explanation}\n\nBasis: ${describeBasis(rule)}.`),
    defaultConfiguration: { level: LEVELS[rule.severity] },
  };
}

function toInvocation({ status, problems, failures, remarks }: Outcome): JsonObject {
  return {
    executionSuccessful: status !== 2,
    exitCode: status,
    toolExecutionNotifications: [
      ...[...problems, ...failures].map((text) => ({ level: "error", message: toMessage(text) })),
      ...remarks.map((text) => ({ level: "note", message: toMessage(text) })),
    ],
  };
}
