/** What every engine may use. */
export const THREADS = 2;
export const MEMORY_GB = 4;
