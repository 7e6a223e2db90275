/** For a request, a piece of evidence and a proof alike: each comes from someone who is not yet trusted. */
export const LARGEST_INPUT = 1024 * 1024;
