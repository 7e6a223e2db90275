const MIB = 1024 * 1024;

/** Past these, input is refused. Real records are a few kilobytes and under ten levels deep. */
export const LIMITS = {
  recordSize: 8 * MIB,
  /** A file that is not JSON Lines is held in memory whole. */
  documentSize: 64 * MIB,
  documentRecords: 1_000_000,
  nesting: 256,
  yamlSize: 16 * MIB,
  yamlDocuments: 200_000,
  /** In one YAML document: about 2 MB of ordinary records. */
  yamlTokens: 500_000,
  /** Values in a YAML file once its aliases are expanded. */
  yamlValues: 1_000_000,
  /** Values in one file that are not even a damaged record. Past so many, it is something else. */
  strangers: 100_000,
  /** Faults of syntax or shape listed for one record. */
  faultsPerRecord: 100,
} as const;

export function inMebibytes(bytes: number): string {
  return `${bytes / MIB} MiB`;
}
