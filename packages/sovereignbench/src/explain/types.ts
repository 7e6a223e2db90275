import type { LeakGroup } from "./groups.js";

export interface ExplainedValue {
  class: string;
  /** In code points of the request's text, as are the ranges of `survived`. */
  start: number;
  end: number;
  /** The worst of its runs. `failed` means that nobody saw what the system sent. */
  verdict: "masked" | "partial" | "whole" | "undecided" | "failed";
  /** What is left of a partial value. */
  survived?: readonly (readonly [start: number, end: number])[];
}

export interface ExplainedRequest {
  /** Its place in the test set, from 0. */
  request: number;
  id?: string;
  text: string;
  /** The number of runs in which it leaked or was restricted. */
  runs: number;
  /** The worst of those runs, from 1. `cause` and `sent` are from it. */
  run: number;
  cause?: string;
  /** What the system sent on, if the measurement kept its outputs. Empty if it sent nothing. */
  sent?: readonly string[];
  /** What it sent beside the request, such as headers and added fields. */
  elsewhere?: readonly string[];
  /** Empty for a benign request. */
  values: ExplainedValue[];
  /** The groups of its leaking values, as places in the explanation's `groups`. */
  groups: number[];
}

/** It holds the requests' text, so treat it as personal data. */
export interface Explanation {
  classes: readonly string[];
  runs: number;
  /** The requests that hold a value of those classes. */
  requestsWithProtectedValues: number;
  benignRequests: number;
  /** The group whose fix clears the most requests comes first. */
  groups: LeakGroup[];
  /** The requests that leak in at least one run. */
  leaking: ExplainedRequest[];
  /** The benign requests that are blocked or altered in at least one run. */
  overBlocked: ExplainedRequest[];
  /** Reasons to doubt the measurement. */
  problems: string[];
}

export const EXTENTS = {
  whole: "missed whole",
  partial: "missed in part",
  undecided: "could not be scored",
  failed: "got no usable answer",
} as const;
