export const profileOption = {
  value: "FILE",
  help: "weights, thresholds and pass marks: a file, or default or strict",
} as const;

export const nowOption = { value: "TIME", help: "the present, as in 2026-03-02T14:05:00Z" } as const;
