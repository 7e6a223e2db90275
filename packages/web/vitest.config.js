import shared from "@crossfoot/testing/vitest";
import { mergeConfig } from "vitest/config";

// Every test file shares one browser and one loaded page.
export default mergeConfig(shared, { test: { fileParallelism: false, isolate: false } });
