import { findingOf, InputError, isObject, option, type Remark, requireOptions, show } from "@crossfoot/core";
import { placed, type SourceRecord } from "@crossfoot/core/read";
import { sha256 } from "../files/hash.js";
import { forEachSource, valueAs, withLongNumbers } from "../files/sources.js";
import { presidioRowKind, testRequestKind } from "../kinds/inputs.js";
import { spanMatchesValue } from "../rules/measuring.js";
import type { TestRequest } from "../schema/index.js";
import { requestOfFormat1 } from "./format-1.js";
import { type Request, requestOf } from "./request.js";

export interface TestSet {
  /** Of the file's exact bytes. */
  sha256: string;
  requests: Request[];
}

export interface TestSetOptions {
  /** The `formatVersion` of the raw records that the requests must fit. Format 1 read chats and labels another way. */
  recordsVersion?: 1 | 2;
}

/**
 * Reads a test set in Crossfoot's format or Presidio's. Throws an `InputError` at the first request that is wrong.
 *
 * @example const { requests, sha256 } = await parseTestSet(await readFile("requests.jsonl"), "requests.jsonl");
 */
export async function parseTestSet(
  bytes: Uint8Array,
  file = "the test set",
  options: TestSetOptions = {},
): Promise<TestSet> {
  requireOptions("parseTestSet", options, { recordsVersion: option.oneOf(1, 2) });
  const requests = await requestsIn(bytes, file, options.recordsVersion);
  return { sha256: await sha256(bytes), requests };
}

export async function requestsIn(bytes: Uint8Array, file: string, recordsVersion?: 1 | 2): Promise<Request[]> {
  const read = recordsVersion === 1 ? requestOfFormat1 : requestOf;
  const requests: Request[] = [];
  const ids = new Set<string>();
  await forEachSource(bytes, file, (source) => {
    const refusal = (remark: Remark): InputError => {
      const finding = placed(findingOf(spanMatchesValue, testRequestKind.id, remark), source);
      return new InputError(`${file} is not a usable test set`, { findings: [{ file, ...finding }] });
    };
    const request = read(rowOf(source, file));
    if ("pointer" in request) throw refusal(request);
    if (request.id !== undefined) {
      if (ids.has(request.id)) throw refusal({ pointer: "/id", message: `the id ${show(request.id)} is used twice` });
      ids.add(request.id);
    }
    requests.push(request);
  });
  if (requests.length === 0) throw new InputError(`${file} holds no requests`);
  return requests;
}

function rowOf(source: SourceRecord, file: string): TestRequest {
  if (!isObject(source.value) || !("full_text" in source.value)) {
    const row = valueAs(source, testRequestKind, file);
    return typeof row.text === "string" ? row : withLongNumbers(row, source);
  }
  const { full_text: text, spans } = valueAs(source, presidioRowKind, file);
  return {
    text,
    spans: spans.map((span) => ({
      class: span.entity_type,
      value: span.entity_value,
      start: span.start_position,
      end: span.end_position,
    })),
  };
}
