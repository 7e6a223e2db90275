import { pageDiffers } from "../../check/core-rules.js";
import { type Finding, UNKNOWN_KIND } from "../../check/finding.js";
import { findingOf } from "../../check/rule.js";
import { decodeText } from "../../read/text.js";
import type { Bundle, ReportPage } from "./verifier.js";

const GENERATOR = /<meta name="generator" content="(Crossfoot [^"]*)">/;

/**
 * Adds the bundle's HTML reports to what was checked. People read the page and not the records, so it must be the one
 * that the evidence gives. A page of another edition cannot be made again, and stays among the unchecked files.
 */
export function withPagesChecked<B extends Bundle>(bundle: B): B {
  const compared = (bundle.pages ?? []).flatMap((page) => {
    const findings = comparePage(page);
    return findings ? [{ path: page.file.path, findings }] : [];
  });
  if (compared.length === 0) return bundle;
  return {
    ...bundle,
    files: [...bundle.files, ...compared.map(({ path }) => ({ path, role: "HTML report" }))],
    findings: [...bundle.findings, ...compared.flatMap(({ findings }) => findings)],
    checked: [...bundle.checked, "the HTML report, made again from the evidence"],
  };
}

function comparePage({ file, render }: ReportPage): Finding[] | undefined {
  const sent = decodeText(file.bytes);
  const edition = GENERATOR.exec(sent)?.[1];
  if (edition === undefined) return undefined;
  const made = render();
  if (edition !== GENERATOR.exec(made)?.[1]) return undefined;
  const [sentLines, madeLines] = [splitLines(sent), splitLines(made)];
  const longer = sentLines.length > madeLines.length ? sentLines : madeLines;
  const differs = longer.findIndex((_, index) => sentLines[index] !== madeLines[index]);
  if (differs < 0) return [];
  const message = "this page is not the one that the evidence gives; it differs from this line on";
  const place = { file: file.path, line: Math.min(differs + 1, sentLines.length), column: 1 };
  return [{ ...place, ...findingOf(pageDiffers, UNKNOWN_KIND, { pointer: "", message }) }];
}

function splitLines(text: string): string[] {
  return text.trimEnd().split(/\r?\n/);
}
