import { defineConfig } from "vitest/config";

// No test is timed: the limits only end a hang, even on a busy machine.
export default defineConfig({ test: { include: ["test/**/*.test.ts"], testTimeout: 120_000, hookTimeout: 120_000 } });
