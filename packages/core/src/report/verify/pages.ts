// People read a report's page and not its records, so a page must be the one that the evidence gives.
import { pageDiffers } from "../../check/core-rules.js";
import { type Finding, UNKNOWN_KIND } from "../../check/finding.js";
import { findingOf } from "../../check/rule.js";
import { decodeText } from "../../read/text.js";
import type { Bundle, EvidenceFile, ReportPage } from "./verifier.js";

/** As in "layout/1 leak-report/2". */
const EDITION = /<meta name="generator" content="Crossfoot ([^"]*)">/;
/** How the pages of the releases without editions begin. */
const BEFORE_EDITIONS = /^<!doctype html>[^]{0,4000}<\/title>\r?\n<style>\r?\n:root \{ color-scheme: light dark; --/;

/** Whether the file says that it is a page which can be made again from evidence, whatever its name. */
export function isReportPage({ head }: EvidenceFile): boolean {
  return EDITION.test(decodeText(head));
}

/**
 * Adds the bundle's pages to what was checked: those that its verifier named, and any of `strays` that is a true copy.
 * A page of an older release cannot be made again, and stays among the unchecked files.
 */
export function checkPages<B extends Bundle>(bundle: B, strays: readonly EvidenceFile[]): B {
  const compared = (bundle.pages ?? []).flatMap((page) => comparePages(page, strays));
  return {
    ...bundle,
    files: [...bundle.files, ...compared.map(({ path }) => ({ path, role: "HTML report" }))],
    findings: [...bundle.findings, ...compared.flatMap(({ path, line }) => (line ? reportDifference(path, line) : []))],
    checked: [...bundle.checked, ...(compared.length > 0 ? ["the HTML report, made again from the evidence"] : [])],
  };
}

/** `line` is where the page first differs. */
function comparePages(
  { file, render }: ReportPage,
  strays: readonly EvidenceFile[],
): { path: string; line?: number }[] {
  if (!file && strays.length === 0) return [];
  const made = render();
  const copies = strays
    .filter(({ bytes }) => findFirstDifference(decodeText(bytes), made) === undefined)
    .map(({ path }) => ({ path }));
  if (!file) return copies;
  const sent = decodeText(file.bytes);
  return isOlder(sent, made) ? copies : [{ path: file.path, line: findFirstDifference(sent, made) }, ...copies];
}

/** A page that only lacks its edition, or names one that never was, is not older: it is an edited one. */
function isOlder(sent: string, made: string): boolean {
  const [theirs, ours = ""] = [EDITION.exec(sent)?.[1], EDITION.exec(made)?.[1]];
  if (theirs === undefined) return BEFORE_EDITIONS.test(sent);
  const VERSION = /(?<=\/)[1-9]\d*/g;
  if (theirs === ours || theirs.replace(VERSION, "") !== ours.replace(VERSION, "")) return false;
  const current = ours.match(VERSION) ?? [];
  const versions = theirs.match(VERSION) ?? [];
  return current.every((version, index) => Number(versions[index]) <= Number(version));
}

function findFirstDifference(sent: string, made: string): number | undefined {
  const madeLines = splitLines(made);
  const sentLines = splitLines(sent, madeLines.length + 1);
  const longer = sentLines.length > madeLines.length ? sentLines : madeLines;
  const index = longer.findIndex((_, at) => sentLines[at] !== madeLines[at]);
  return index < 0 ? undefined : Math.min(index + 1, sentLines.length);
}

function splitLines(text: string, most?: number): string[] {
  return text.trimEnd().split(/\r\n?|\n/, most);
}

function reportDifference(file: string, line: number): Finding {
  const message = "this page is not the one that this release makes from the evidence; it differs from this line on";
  return { file, line, column: 1, ...findingOf(pageDiffers, UNKNOWN_KIND, { pointer: "", message }) };
}
