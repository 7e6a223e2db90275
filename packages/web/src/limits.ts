/** The editor holds its text several times over. A larger file is verified, but not shown. */
export const LONGEST_TEXT = 16 * 1024 * 1024;
export const MOST_LINES = 500_000;
export const TOO_LONG_TO_EDIT = "is too long for the editor, which holds 16 MiB and 500,000 lines";

/** Verifying holds every file and record in memory, and a worker that runs out of it takes the tab with it. */
export const MOST_BYTES = 256 * 1024 * 1024;
export const MOST_FILES = 5000;
export const MOST_RECORDS = 500_000;
