export { checkFiles, type FilesOptions } from "./check-files.js";
export { findConfig, readConfig, type Config } from "./config.js";
export { writeExample, type Example } from "./init.js";
export { verifyPaths, type VerifyPathsOptions } from "./verify-paths.js";
