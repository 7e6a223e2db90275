export { checkFiles, type FilesOptions } from "./check-files.js";
export { findConfig, readConfig, type Config } from "./config.js";
