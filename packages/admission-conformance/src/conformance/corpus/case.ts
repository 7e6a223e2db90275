import {
  didYouMean,
  isArray,
  isObject,
  type JsonSchema,
  formatList,
  pointerTo,
  type Remark,
  show,
} from "@crossfoot/core";
import { sameValue } from "../../check/canonical/equal.js";
import type { UncheckedAdmission, UncheckedExecution, UncheckedRequest } from "../../check/decision.js";
import {
  describeWrongCodes,
  LINKAGE_CODES,
  checkReasonCodes,
  VIOLATION_TOKENS,
  lookUpViolationCode,
} from "../../check/reason-codes.js";
import { caseVerdict, corpusForm, notUnderstood } from "../../check/rules/jobs.js";
import type { CaseFile } from "../../check/schema/index.js";
import { addIfNew, isOneOf, isText, mustBe, mustBeOneOf, readShape } from "../../check/values.js";
import { caseFileShape, pairingShape, strictCaseFileShape } from "../../generated/shapes.js";
import { JOSE_STAGES } from "../../wire/proof-package.js";
import { blame, blameUnreadable, type Fault, type MaybeRemark } from "../faults.js";
import type { SourceFile, Tree } from "../source-file.js";
import type { Line } from "../versions/line.js";

export type BlockName = Extract<keyof CaseFile, `${string}_checks`>;
export type Check<Name extends BlockName> = NonNullable<CaseFile[Name]>[number];

/** What a case expects, or what it got. */
export interface Answer {
  outcome: string;
  shouldExecute: boolean | null;
  reasonCodes: string[];
}

const FIELD_NAMES = { outcome: "outcome", shouldExecute: "should_execute", reasonCodes: "reason_codes" };

export const PROOF_INPUTS = ["proof_package", "detached_payload", "trust_bundle"] as const;
export const RECEIPT_NAMES = ["admission_receipt", "post_execution_receipt"] as const;
export type ReceiptName = (typeof RECEIPT_NAMES)[number];

/** One case file. It can be made of any file: a malformed case has `faults`, and no artifacts or checks. */
export class CorpusCase {
  readonly id: string;
  readonly definition: Partial<CaseFile>;
  readonly artifacts: Record<string, unknown>;
  readonly expected: Answer & { shouldExecute: boolean };
  readonly faults: Fault[];

  constructor(
    readonly file: SourceFile,
    readonly tree: Tree,
    readonly line: Line,
  ) {
    const id = file.object?.case_id;
    this.id = isText(id) ? id : file.path.replace(/^.*\/|(?<=[^/])\.json$/g, "");
    const { value, faults: misshapen } = readShape(caseFileShape, file.object);
    this.definition = value ?? {};
    const { category, artifacts = {}, expected } = this.definition;
    this.artifacts = artifacts;
    const decision = category === "linkage" ? undefined : expected?.admission_decision;
    this.expected = {
      outcome: decision ?? expected?.post_execution_outcome ?? "missing",
      shouldExecute: expected?.should_execute ?? false,
      reasonCodes: expected?.reason_codes ?? [],
    };
    const unusable = [
      ...blameUnreadable(corpusForm, file),
      ...blame(file, notUnderstood, findUnknownParts(file.object)),
    ];
    this.faults = unusable.length > 0 ? unusable : this.blame(value ? checkDefinition(value, line) : misshapen);
  }

  get namedChecks(): NonNullable<CaseFile["expected"]["checks"]> {
    return this.definition.expected?.checks ?? [];
  }

  /** What `sut_inputs` gives an implementation. Empty if the case leaves that open. */
  get inputs(): NonNullable<CaseFile["sut_inputs"]> {
    return this.definition.sut_inputs ?? [];
  }

  get isLinkage(): boolean {
    return this.definition.category === "linkage";
  }

  get requiresBinding(): boolean {
    return this.file.object?.request_binding !== undefined;
  }

  get request(): UncheckedRequest | undefined {
    return this.named("admission_request")?.object;
  }

  get admission(): UncheckedAdmission | undefined {
    return this.named("admission_receipt")?.object;
  }

  get post(): UncheckedExecution | undefined {
    return this.named("post_execution_receipt")?.object;
  }

  /** The file that `artifacts` gives for `name`, whether or not it can be read. */
  named(name: string): SourceFile | undefined {
    const path = this.artifacts[name];
    return isText(path) ? this.tree.open(path) : undefined;
  }

  /** The file that a check cites, by a name in `artifacts` or else by its path. */
  cited(reference: string): SourceFile {
    return this.named(reference) ?? this.tree.open(reference);
  }

  /** Joins what `visit` gives for each check of a block. `at` is the check's place in the case's file. */
  mapChecks<Name extends BlockName, T>(name: Name, visit: (check: Check<Name>, at: string) => T | readonly T[]): T[] {
    const checks: readonly Check<Name>[] = this.definition[name] ?? [];
    return checks.flatMap((check, index) => visit(check, `/${name}/${index}`));
  }

  /** How one `part` of an answer, which stands at `pointer`, differs from what the case expects. */
  expect<Part extends keyof Answer>(part: Part, actual: Answer[Part], pointer: string): Remark | undefined {
    const expected = this.expected[part];
    if (sameValue(expected, actual)) return undefined;
    const fact = Array.isArray(actual) ? describeWrongCodes(actual, this.expected.reasonCodes) : `is ${show(actual)}`;
    return { pointer, message: `${FIELD_NAMES[part]} ${fact}; the case expects ${show(expected)}`, expected, actual };
  }

  /** Faults in the way that the case is written. */
  blame(remarks: MaybeRemark | readonly MaybeRemark[]): Fault[] {
    return blame(this.file, corpusForm, remarks);
  }
}

/** What the schema of a case cannot say, and what the newer line adds to it. */
function checkDefinition(definition: CaseFile, line: Line): MaybeRemark[] {
  const links = (definition.linkage_checks ?? []).map(({ kind, value, reason_code: code }, index) => {
    const at = `/linkage_checks/${index}`;
    const due =
      kind === "policy_violation"
        ? lookUpViolationCode(value)
        : LINKAGE_CODES[kind === "path_match" ? "admission_receipt_id" : kind];
    if (due === undefined) return mustBeOneOf(`${at}/value`, value, Object.keys(VIOLATION_TOKENS));
    return code !== due && mustBeOneOf(`${at}/reason_code`, code, [due]);
  });
  if (!line.isStrict) return links;
  return readShape(strictCaseFileShape, definition).faults ?? [...links, ...checkDeclaredInputs(definition)];
}

function checkDeclaredInputs(definition: CaseFile): MaybeRemark[] {
  const { sut_inputs: inputs = [], artifacts = {}, al2_context_checks: checks = [] } = definition;
  const declared = new Set<string>();
  const ofInputs = inputs.map(({ artifact, role }, index) => {
    const [at, isNew] = [`/sut_inputs/${index}`, addIfNew(declared, JSON.stringify([artifact, role]))];
    if (typeof artifacts[artifact] !== "string") return mustBe(`${at}/artifact`, artifact, "a name in artifacts");
    return !isNew && { pointer: at, message: "an earlier input has this artifact and role" };
  });
  const ofStatus = checks.map((check, index) => {
    const { kind, artifact, expect_status: status, expected_failure_reason: given } = check;
    if (kind !== "status") return undefined;
    const at = `/al2_context_checks/${index}`;
    // An optional status may be unavailable.
    const isLacking = status === "unavailable" && check.expect_required;
    const due = status === "revoked" ? "STATUS_REVOKED" : isLacking ? "STATUS_UNAVAILABLE" : undefined;
    if (given !== due) return mustBe(`${at}/expected_failure_reason`, given, `${due ?? "absent"} for this status`);
    const message = `sut_inputs must list ${show(artifact)} with the role status_evidence`;
    return !declared.has(JSON.stringify([artifact, "status_evidence"])) && { pointer: at, message };
  });
  return [...ofInputs, ...ofStatus];
}

/** Keys that can only be a remark to the reader. */
const ANNOTATION = /^(?:\$schema|\$comment|description|notes?|x[-_].*)$/;
/** The values that choose how a case is judged. */
const CHOICE = /^\/(?:version|profile|category|\w+_checks\/\d+\/kind|expected\/checks\/\d+\/expected)$/;
const CHECK_NAME = /^\/expected\/checks\/\d+\/name$/;

/** VATE has added demands to cases without a new version. A key that was passed over could be such a demand. */
function findUnknownParts(value: unknown, schema: JsonSchema = caseFileShape.schema, at = ""): Remark[] {
  const { properties, items } = at === "/pairing" ? pairingShape.schema : schema;
  const choices = schema.enum ?? [schema.const];
  if (CHOICE.test(at) && !choices.includes(value)) {
    const message = `${at.replace(/^.*\//, "")} is ${show(value)}; Crossfoot knows only ${formatList(choices.map(show))}`;
    return [{ pointer: at, message, actual: value }];
  }
  if (CHECK_NAME.test(at) && isText(value) && value.startsWith("jose.") && !isOneOf(value, JOSE_STAGES)) {
    return [{ pointer: at, message: `Crossfoot knows no check ${show(value)}` }];
  }
  if (items && isArray(value)) return value.flatMap((item, index) => findUnknownParts(item, items, `${at}/${index}`));
  if (!properties || !isObject(value)) return [];
  return Object.entries(value).flatMap(([key, member]) => {
    const [pointer, known] = [pointerTo(at, key), Object.hasOwn(properties, key) ? properties[key] : undefined];
    if (known) return findUnknownParts(member, known, pointer);
    const message = `Crossfoot does not know the key ${show(key)}, so it cannot check what it asks`;
    return ANNOTATION.test(key)
      ? []
      : { pointer, message: message + didYouMean(key, Object.keys(properties)), atKey: true };
  });
}

/** The case's own codes must obey the rules. Codes that differ from them fail already, so they need no second look. */
export function checkExpectedCodes({ file, expected }: CorpusCase): Fault[] {
  return blame(file, caseVerdict, checkReasonCodes(expected.reasonCodes, expected.outcome, "/expected/reason_codes"));
}

/** A value where text was due, as the reference runner's reports spell it. */
export function spellAsPython(value: unknown): string {
  if (typeof value === "string") return value;
  if (typeof value === "boolean") return value ? "True" : "False";
  return value === null || value === undefined ? "None" : JSON.stringify(value);
}

export function spellOutcome(value: unknown): string {
  return value === undefined ? "missing" : spellAsPython(value);
}
