import { isArray, isObject, type JsonObject, type Remark } from "@crossfoot/core";
import type { Dialect } from "../../wire/trust.js";
import { dig, isBlank, isText, mustBe, mustBeText } from "../../check/values.js";
import { corpusForm } from "../../check/rules/conformance.js";
import { asText, outcomeText } from "../as-text.js";
import { type Fault, faultsIn, unreadable } from "../fault.js";
import type { Line } from "../lines/line.js";
import type { SourceFile, Tree } from "../source-file.js";
import { unknownParts } from "./understood.js";

/** An object in one of a case's lists, and where it stands in the case's file. */
export interface Entry {
  fields: JsonObject;
  pointer: string;
}

export interface DeclaredInput {
  artifact: string;
  role: string;
  mediaType: string;
  /** As the case writes it. */
  path: unknown;
  file: SourceFile | undefined;
}

export interface Verdict {
  outcome: string;
  shouldExecute: boolean | null;
  reasonCodes: string[];
}

/** The records that a case may name under `artifacts`, and that its checks refer to by these names. */
export const RECORD_NAMES = ["admission_request", "admission_receipt", "post_execution_receipt", "a2a_metadata"];

/** One case file. It can be made of any file: `faults` says what keeps it from being judged. */
export class CorpusCase {
  readonly fields: JsonObject;
  readonly id: string;
  readonly category: string;
  readonly artifacts: JsonObject;
  readonly expected: Verdict & { shouldExecute: boolean };
  readonly namedChecks: { name: string; expected: unknown; pointer: string }[] = [];
  readonly faults: Fault[] = [];
  /** Those of `faults` that name what Crossfoot does not know. */
  readonly unknown: Fault[] = [];

  constructor(
    readonly file: SourceFile,
    readonly tree: Tree,
    readonly dialect: Dialect,
    readonly line: Line,
  ) {
    this.fields = file.object ?? {};
    const { case_id: id, category, artifacts = {}, expected } = this.fields;
    this.id = isText(id) ? id : file.path.replace(/^.*\/|(?<=[^/])\.json$/g, "");
    this.category = outcomeText(category);
    this.artifacts = isObject(artifacts) ? artifacts : {};
    const decision = category === "linkage" ? undefined : dig(expected, "admission_decision");
    const codes = dig(expected, "reason_codes");
    this.expected = {
      outcome: outcomeText(decision === undefined ? dig(expected, "post_execution_outcome") : decision),
      shouldExecute: !isBlank(dig(expected, "should_execute")),
      reasonCodes: isArray(codes) ? codes.map(asText) : [],
    };
    if (!file.object) {
      this.faults.push(unreadable(file, corpusForm));
      return;
    }
    const note = (remark: Remark): number => this.faults.push(...this.malformed(remark));
    if (category === undefined) note(mustBeText("/category", category));
    if (!isObject(artifacts)) note(mustBe("/artifacts", artifacts, "an object"));
    if (!isObject(expected)) note(mustBe("/expected", expected, "an object"));
    else if (!isArray(codes)) note(mustBe("/expected/reason_codes", codes, "an array"));
    for (const { fields, pointer } of this.entries(dig(expected, "checks"), "/expected/checks", this.faults)) {
      if (typeof fields.name !== "string") note(mustBeText(`${pointer}/name`, fields.name));
      else if (fields.expected === undefined) note(mustBeText(`${pointer}/expected`, undefined));
      else this.namedChecks.push({ name: fields.name, expected: fields.expected, pointer });
    }
    this.unknown = unknownParts(this);
    this.faults.push(...this.unknown);
    if (this.faults.length === 0) this.faults = line.caseFaults(this);
  }

  /** The files that `sut_inputs` gives an implementation. Empty if the case leaves that open. */
  get inputs(): DeclaredInput[] {
    return this.block("sut_inputs").map(({ fields }) => {
      const [artifact, role, mediaType] = [asText(fields.artifact), asText(fields.role), asText(fields.media_type)];
      return { artifact, role, mediaType, path: this.artifacts[artifact], file: this.named(artifact) };
    });
  }

  get requiresBinding(): boolean {
    return "request_binding" in this.fields;
  }

  /** The file that `artifacts` gives for `name`, whether or not it can be read. */
  named(name: string): SourceFile | undefined {
    const path = this.artifacts[name];
    return isText(path) ? this.tree.open(path) : undefined;
  }

  /** The file that a check cites, by a name in `artifacts` or else by its path. */
  cited(reference: unknown): SourceFile | undefined {
    if (!isText(reference)) return undefined;
    return Object.hasOwn(this.artifacts, reference) ? this.named(reference) : this.tree.open(reference);
  }

  /** The JSON object that `entry` cites in `field`. If there is none, `faults` is told why. */
  load(entry: Entry, field: string, faults: Fault[]): (SourceFile & { object: JsonObject }) | undefined {
    const file = this.cited(entry.fields[field]);
    if (file?.object) return file as SourceFile & { object: JsonObject };
    faults.push(...(file ? [unreadable(file, corpusForm)] : this.badCitation(entry, field)));
    return undefined;
  }

  /** The checks of a block, such as `trust_checks`. What is not a check goes to `faults`. */
  block(name: string, faults: Fault[] = []): Entry[] {
    return name in this.fields ? this.entries(this.fields[name], `/${name}`, faults) : [];
  }

  entries(list: unknown, at: string, faults: Fault[]): Entry[] {
    if (!isArray(list)) {
      const absent = list === undefined || list === "" || (isObject(list) && isBlank(list));
      if (!absent) faults.push(...this.malformed(mustBe(at, list, "an array")));
      return [];
    }
    const entries: Entry[] = [];
    list.forEach((fields, index) => {
      if (isObject(fields)) entries.push({ fields, pointer: `${at}/${index}` });
      else faults.push(...this.malformed(mustBe(`${at}/${index}`, fields, "an object")));
    });
    return entries;
  }

  badCitation({ fields, pointer }: Entry, field: string): Fault[] {
    return this.malformed(mustBe(`${pointer}/${field}`, fields[field], "a path, or the name of one in artifacts"));
  }

  malformed(remark: Remark): Fault[] {
    return faultsIn(this.file, corpusForm, remark);
  }
}
