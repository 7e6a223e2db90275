import shared from "@crossfoot/testing/vitest";
import { mergeConfig } from "vitest/config";

// One browser at a time.
export default mergeConfig(shared, { test: { fileParallelism: false } });
