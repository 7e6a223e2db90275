import shared from "@crossfoot/testing/vitest";

// Every test file shares one browser and one loaded page, so modules are not started afresh.
export default { ...shared, test: { ...shared.test, fileParallelism: false, setupFiles: [] } };
