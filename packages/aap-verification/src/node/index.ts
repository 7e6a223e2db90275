export { settleFiles, type SettledFiles, type SettleFilesOptions } from "./settle-files.js";
