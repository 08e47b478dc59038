import { readFileSync } from 'node:fs';

const MAX_RUNS = 7;

export async function timed(work) {
  const start = performance.now();
  const answer = await work();
  return { ms: performance.now() - start, answer };
}

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function geometricMean(values) {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

/** Warms up once, then repeats `run`, which is timed, until there are seven runs or they have taken `seconds`. */
export async function warmMedian(run, seconds) {
  const { answer } = await run();
  const times = [];
  const deadline = performance.now() + 1000 * seconds;
  do times.push((await run()).ms);
  while (times.length < MAX_RUNS && performance.now() < deadline);
  return { ms: median(times), runCount: times.length, answer };
}

/** Whether two answers agree: exactly, but for the last digits of an average. */
export function sameAnswer(a, b) {
  if (Array.isArray(a)) return a.length === b?.length && a.every((item, index) => sameAnswer(item, b[index]));
  return a === b || (typeof a === 'number' && Math.abs(a - b) <= 1e-12 * Math.abs(a));
}

/** Not `resourceUsage().maxRSS`, which starts from the size of the parent process. */
export const peakResidentBytes = () => readFileSync('/proc/self/status', 'utf8').match(/VmHWM:\s*(\d+) kB/)[1] * 1024;
