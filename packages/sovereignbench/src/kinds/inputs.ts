import { inputKind } from "@crossfoot/core";
import {
  aboutShape,
  countsShape,
  presidioRowShape,
  rawRecordShape,
  recordsHeaderShape,
  testRequestShape,
} from "../generated/shapes.js";
import { filledIn } from "../rules/about.js";

export const aboutKind = inputKind("leak-about", "about file", aboutShape, filledIn);
export const countsKind = inputKind("leak-counts", "counts file", countsShape);
export const testRequestKind = inputKind("leak-test-set", "test set", testRequestShape);
export const presidioRowKind = inputKind("leak-test-set", "test set", presidioRowShape);
export const recordsHeaderKind = inputKind("leak-records", "file of raw records", recordsHeaderShape);
export const rawRecordKind = inputKind("leak-records", "file of raw records", rawRecordShape);
