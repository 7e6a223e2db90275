/** The editor holds its text several times over, and a check holds every record of it. */
export const LONGEST_TEXT = 16 * 1024 * 1024;
export const MOST_LINES = 500_000;

export const TOO_LARGE =
  "is past this page's limit of 16 MiB or 500,000 lines; crossfoot check takes JSON Lines of any size";
