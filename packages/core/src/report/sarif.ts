import type { Finding, Place, Severity } from "../check/finding.js";
import type { JsonObject } from "../check/json.js";
import type { RuleInfo } from "../check/rule.js";
import { addField, toJson } from "./json.js";
import { decideOutcome, type Outcome, type Reporter, type ReporterOptions } from "./reporter.js";
import { printable } from "./terminal-text.js";
import { describeBasis, joinPair, rememberFew, toUri } from "./wording.js";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const OPENING = `{\n  "$schema": "${SCHEMA}",\n  "version": "2.1.0",\n  "runs": [{\n    "results": [`;
const LEVELS: Record<Severity, string> = { error: "error", warning: "warning", info: "note" };

/** SARIF 2.1.0. The results come first, one to a line, and the rules that they used after them. */
export function sarifReporter(options: ReporterOptions): Reporter {
  const { write, rules = [], strict = false, version, pathSeparator } = options;
  const indexes = new Map<string, number>();

  const quoteUri = rememberFew((file) => toJson(toUri(file, pathSeparator)));
  const quoteName = rememberFew(toJson);

  // Results are written from templates, since `JSON.stringify` of such nested objects takes nearly twice as long.
  function formatLocation({ line, column, endColumn }: Place, file?: string, pointer?: string): string {
    const columns = addField("startColumn", column) + addField("endColumn", endColumn);
    const region = line === undefined ? "" : `,"region":{"startLine":${line}${columns}}`;
    const physical =
      file === undefined ? "" : `"physicalLocation":{"artifactLocation":{"uri":${quoteUri(file)}}${region}}`;
    return joinPair(physical, ",", pointer ? `"logicalLocations":[{"fullyQualifiedName":${quoteName(pointer)}}]` : "");
  }

  function formatResult(finding: Finding): string {
    const { file, kind, rule, severity, pointer, message, expected, actual, fix } = finding;
    if (!indexes.has(rule)) indexes.set(rule, indexes.size);
    const what = `"ruleId":${quoteName(rule)},"ruleIndex":${indexes.get(rule) ?? 0},"level":"${LEVELS[severity]}"`;
    const location = formatLocation(finding, file, pointer);
    const related = finding.related?.map((place, id) => {
      const start = joinPair(`"id":${id}`, ",", formatLocation(place, place.file ?? file, place.pointer));
      return `{${start},"message":${toJson(toMessage(place.message))}}`;
    });
    const places =
      (location && `,"locations":[{${location}}]`) + (related ? `,"relatedLocations":[${related.join()}]` : "");
    const values = addField("expected", expected) + addField("actual", actual) + addField("fix", fix);
    const properties = `"kind":${quoteName(kind)},"pointer":${quoteName(pointer)}${values}`;
    return `{${what},"message":${toJson(toMessage(message))}${places},"properties":{${properties}}}`;
  }

  return {
    finding(finding) {
      write(`${indexes.size === 0 ? OPENING : ","}\n      ${formatResult(finding)}`);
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
