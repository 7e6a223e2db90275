import shared from "@crossfoot/testing/vitest";

// These download and build, so they are left out of `npm test`.
const limits = { testTimeout: 900_000, hookTimeout: 900_000 };
export default { test: { ...shared.test, ...limits, env: {}, include: ["test/installs/*.install.ts"] } };
