// Which of the files that were sent belong to one probe.
import { isObject } from "@crossfoot/core";
import type { EvidenceFile } from "@crossfoot/core/verify";
import { fidelityKind } from "../../check/kinds/fidelity.js";
import { RESULT, TRANSCRIPTS, VERDICTS } from "../../probe/stored.js";

export interface RunFiles {
  results: EvidenceFile[];
  transcripts?: EvidenceFile;
  verdicts?: EvidenceFile;
}

type Role = "transcripts" | "verdicts" | "results";

function roleByContent({ first, kind, name }: EvidenceFile): Role | undefined {
  if (first?.format === "crossfoot-fidelity-transcripts")
    return name.includes(".abandoned-") ? undefined : "transcripts";
  if (typeof first?.caseId === "string" && first.caseId.startsWith("turn-") && "verdict" in first) return "verdicts";
  const extension = isObject(first?.metadata) ? first.metadata.crossfoot : undefined;
  return kind === fidelityKind.id && isObject(extension) && "probe" in extension ? "results" : undefined;
}

function roleByName({ name }: EvidenceFile): Role | undefined {
  return name === TRANSCRIPTS
    ? "transcripts"
    : name === VERDICTS
      ? "verdicts"
      : RESULT.test(name)
        ? "results"
        : undefined;
}

function runIdOf({ first }: EvidenceFile): unknown {
  return isObject(first?.probe) ? String(first.probe.probeId).replace(/\/turn-\d+$/, "") : first?.runId;
}

/** A file goes with the transcripts in its folder, or else with the only ones that it can belong to. */
export function runsAmong(files: readonly EvidenceFile[]): RunFiles[] {
  const folders = new Set(files.filter(roleByContent).map(({ folder }) => folder));
  // Beside a run's files, one that has the name of its evidence is that evidence, however broken.
  const withRole = (role: Role): EvidenceFile[] =>
    files.filter((file) => (roleByContent(file) ?? (folders.has(file.folder) ? roleByName(file) : undefined)) === role);
  const runs: RunFiles[] = withRole("transcripts").map((transcripts) => ({ results: [], transcripts }));
  const homeOf = (file: EvidenceFile, open: RunFiles[], fits: (run: RunFiles) => boolean): RunFiles => {
    const near = open.filter((run) => (run.transcripts ?? run.verdicts ?? run.results[0])?.folder === file.folder);
    const fitting = open.filter(fits);
    const home = near.find(fits) ?? near[0] ?? (fitting.length === 1 ? fitting[0] : undefined) ?? { results: [] };
    if (!runs.includes(home)) runs.push(home);
    return home;
  };
  for (const file of withRole("verdicts"))
    homeOf(
      file,
      runs.filter(({ verdicts }) => !verdicts),
      ({ transcripts }) => !!transcripts,
    ).verdicts = file;
  for (const file of withRole("results")) {
    homeOf(
      file,
      runs,
      ({ transcripts }) => transcripts !== undefined && runIdOf(transcripts) === runIdOf(file),
    ).results.push(file);
  }
  return runs;
}
