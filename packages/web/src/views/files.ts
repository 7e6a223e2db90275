import { formatCount, type Place } from "@crossfoot/core";
import type { BundleResult, FileResult } from "@crossfoot/core/verify";
import { button, byId, type Child, el, list } from "../dom.js";
import type { Outcome } from "../worker/outcome.js";
import { TONES } from "./verdict.js";

export interface FileActions {
  goTo: (place: Place, focus: boolean) => void;
  remove: (path: string) => void;
}

const MOST_UNFOLDED = 8;
const ADD_KEY = "Add a key that you trust";
const READERS_OWN: Partial<Record<string, string[]>> = {
  aap: [ADD_KEY, "Add a time authority's certificate", "Add your own questions"],
  vate: [ADD_KEY],
};

const STATUSES = { verified: "verified", consistent: "not verified", failed: "failed", unused: "not checked" };

/** Accounts for every file. */
export function drawFiles(
  { files, bundles }: Pick<Outcome, "files" | "bundles">,
  { goTo, remove }: FileActions,
): Child {
  const rows = files.map(({ path, role, status }) => [
    el(
      "p",
      {},
      button({ class: "link" }, () => goTo({ file: path }, true), path),
      el("br"),
      drawStatus(role, status),
      el("span", { class: "aside" }, role !== "" && ` · ${role}`),
    ),
    button({ class: "quiet", "aria-label": `Remove ${path}` }, () => remove(path), "Remove"),
  ]);
  return el(
    "div",
    { class: "card" },
    el("h2", {}, "Files"),
    files.length > MOST_UNFOLDED
      ? el("details", {}, el("summary", {}, formatCount(files.length, "file")), list(rows))
      : list(rows),
    drawPickers(bundles),
  );
}

/** The ways to add the sender's files, and what the reader has from elsewhere. */
export function drawPickers(bundles: readonly BundleResult[]): Child {
  const picker = (id: string, label: string): Child => button({}, () => byId(id, HTMLInputElement).click(), label);
  const own = new Set(bundles.flatMap(({ standard = "" }) => READERS_OWN[standard] ?? []));
  const trusted = [...own].map((label) => picker("key-picker", label));
  return el("p", { class: "buttons" }, picker("file-picker", "Add files"), trusted);
}

function drawStatus(role: string, status: FileResult["status"]): Child {
  // Signatures are held against a key. Nothing verifies the key itself.
  const isKey = status === "verified" && /\b(key|trust bundle|certificate)$/.test(role);
  const word = isKey ? "used" : STATUSES[status];
  return el("span", { class: "status", "data-tone": isKey ? "muted" : TONES[status] }, word);
}
