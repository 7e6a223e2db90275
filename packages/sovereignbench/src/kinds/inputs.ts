import { defineKind, type Kind, type Shape } from "@crossfoot/core";
import {
  aboutShape,
  countsShape,
  presidioRowShape,
  rawRecordShape,
  recordsHeaderShape,
  testRequestShape,
} from "../generated/shapes.js";

/** A file that a job reads. `check` does not know these kinds. */
function inputKind<T>(id: string, title: string, shape: Shape<T>): Kind<T> {
  return defineKind({ id, title, shape, signature: [], rules: [], checked: ["shape"], notChecked: [] });
}

export const aboutKind = inputKind("leak-about", "about file", aboutShape);
export const countsKind = inputKind("leak-counts", "counts file", countsShape);
export const testRequestKind = inputKind("leak-test-set", "test set", testRequestShape);
export const presidioRowKind = inputKind("leak-test-set", "test set", presidioRowShape);
export const recordsHeaderKind = inputKind("leak-records", "file of raw records", recordsHeaderShape);
export const rawRecordKind = inputKind("leak-records", "file of raw records", rawRecordShape);
