/** What `#heap` is outside Node. A browser does not tell how full its heap is, so a page sets its own limits. */
export const watchHeap: (bytes: number, stage?: "reading" | "last step") => void = () => undefined;
export const reserveHeap: typeof watchHeap = () => undefined;
