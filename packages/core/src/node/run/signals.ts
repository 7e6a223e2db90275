const STATUSES = { SIGINT: 130, SIGTERM: 143, SIGHUP: 129 };

/**
 * Runs a command's job so that Ctrl+C and its like end the process in good order, with the shell's usual status:
 * exiting writes out the journals and ends the user's processes. `farewell` tells the user what was kept.
 * For a program that owns its process; a library call takes an `AbortSignal` instead.
 */
export async function runInterruptibly<T>(job: () => Promise<T>, farewell: () => void = () => undefined): Promise<T> {
  const handlers = Object.entries(STATUSES).map(([signal, status]) => {
    const handler = (): void => {
      try {
        farewell();
      } finally {
        process.exit(status);
      }
    };
    process.once(signal, handler);
    return [signal, handler] as const;
  });
  try {
    return await job();
  } finally {
    for (const [signal, handler] of handlers) process.off(signal, handler);
  }
}
