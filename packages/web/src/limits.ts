/** The editor holds its text several times over, and a check holds every record with its findings. */
export const LONGEST_TEXT = 16 * 1024 * 1024;
export const MOST_LINES = 500_000;
export const MOST_RECORDS = 100_000;
export const LARGEST_EVIDENCE = 256 * 1024 * 1024;

/** Completes a sentence about a text or a file. */
export const TOO_LARGE =
  "is past this page's limit of 16 MiB, 500,000 lines or 100,000 records; crossfoot check takes JSON Lines of any size";
