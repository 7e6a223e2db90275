export const FIXTURE_MODE = "corpus-fixture-validation";
export const GENERATED_MODE = "generated-receipts";
export const ARTIFACT_MODES = [FIXTURE_MODE, GENERATED_MODE] as const;
export type ArtifactMode = (typeof ARTIFACT_MODES)[number];

export function countModes(modes: readonly unknown[]): Record<ArtifactMode, number> {
  const count = (mode: ArtifactMode): number => modes.filter((one) => one === mode).length;
  return { [FIXTURE_MODE]: count(FIXTURE_MODE), [GENERATED_MODE]: count(GENERATED_MODE) };
}

/** To the second, in UTC. */
export function timestamp(epochMs: number): string {
  return new Date(epochMs).toISOString().replace(/\.\d+/, "");
}
