import type { Finding } from "../../check/finding.js";
import type { Section } from "../html/page.js";
import type { JsonObject } from "../../check/json.js";
import type { CheckResult } from "../../check/kind.js";
import type { Piece } from "../../read/pieces.js";
import type { SourceRecord } from "../../read/source.js";
import type { ResultSummary } from "../../check/verdict.js";

/** A file as someone sent it. */
export interface SentFile {
  /** With `/` between folders. Findings name the file by it. */
  path: string;
  bytes: Uint8Array;
  /** The id of a kind to check its records as, instead of telling the kind from them. */
  as?: string;
  /** The reader chose this file by name, so it is an error if nothing can be made of it. */
  named?: boolean;
  /** For a large file on disk, whose `bytes` are read only if they are asked for. */
  stream?: Pick<EvidenceFile, "size" | "chunks" | "pieces">;
}

export const HEAD_BYTES = 8192;

/** A sent file, with what core can tell of it. Only `bytes` holds a large one in memory. */
export interface EvidenceFile extends Omit<SentFile, "stream"> {
  size: number;
  /** Its first 8 KiB. */
  head: Uint8Array;
  /** The last part of the path. */
  name: string;
  /** The rest of the path; empty for a file that came alone. */
  folder: string;
  /** The first record that can be read, if it is an object. */
  first: JsonObject | undefined;
  /** The id of that record's kind, even if the record is damaged. */
  kind: string | undefined;
  /** For a file of just one record: the record, and what `check` says of it. */
  only: { record: SourceRecord; result: CheckResult } | undefined;
  /** Its records, in any layout and encoding that `check` reads. */
  records(): AsyncIterable<SourceRecord>;
  /** The same in batches for `parsePiece`, which saves an `await` for each record. A piece lasts until the next. */
  pieces: () => Iterable<Piece>;
  /** Its bytes as they are, a part at a time. */
  chunks: () => Iterable<Uint8Array>;
}

/** Files that belong together, and what came of holding them against each other. */
export interface Bundle {
  /** Such as "Leak report of Acme Filter 2.1". */
  title: string;
  /** The main file first. `role` is a noun, such as "raw records". A file may be in several bundles. */
  files: { path: string; role: string }[];
  /** Each with its `file`. Core adds those of `check` on files of a known kind, and drops repeats. */
  findings: Finding[];
  /** Files on which `findings` already holds all that `check` says, so that core need not read them again. */
  checkedFiles?: readonly { path: string; records: number }[];
  /** Rules of single records that the verifier judges better itself. Their findings are left out. */
  replaces?: readonly string[];
  /** What was held against evidence, as short phrases. A bundle with none is never verified. */
  checked: string[];
  /** The missing evidence, each as a phrase such as "the test set that it was measured on". No commands or flags. */
  lacking: string[];
  /** Sentences on what even a full verification does not show. They are given beside the verdict. */
  caveats?: string[];
  /** What the result says. */
  result?: RecomputedResult;
  /** The HTML reports beside the evidence. Core compares them, and lists them among `files`. */
  pages?: ReportPage[];
}

export interface RecomputedResult {
  summary: ResultSummary;
  /** The charts of its HTML report. */
  charts?: () => Section[];
  /** The paths of the files that it rests on. An error in one of them withholds it, so nothing refuted is shown. */
  restsOn: readonly string[];
}

export interface ReportPage {
  /** The file that stands where this page is written. Give the page without one too: a copy may have any name. */
  file?: EvidenceFile | undefined;
  /** Makes the page from the evidence, through `summaryPage` with an `edition`. */
  render: () => string;
}

export interface VerifyContext {
  /** Milliseconds since the epoch. */
  now: number;
  /** The reader's own keys, root certificates and questions. If any is the standard's, use it and none that was sent. */
  trusted: readonly EvidenceFile[];
}

/** A standard's part in `verify`. It must be pure, since the web page runs it too. */
export interface Verifier {
  /** The standard's id. */
  readonly standard: string;
  /**
   * Takes the files that are the standard's own, in the order of their paths, and leaves the rest. It claims a file
   * that looks like its evidence, by content or by name, even if that is broken or does not match: that is an error,
   * not a stranger. List a trusted file that was used among a bundle's files.
   */
  verify(files: readonly EvidenceFile[], context: VerifyContext): Bundle[] | Promise<Bundle[]>;
}

/** What is lacking while signatures were checked only with a key from among the sent files: a forger would send theirs. */
export const TRUSTED_KEY = "the signer's public key, got from its owner and given as trusted";
