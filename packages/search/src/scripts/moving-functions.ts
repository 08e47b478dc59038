/** `MovingFunctions`, which sum up the window of a `moving_fn`. Of no values, all but `sum` are NaN. */

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
const extreme = (pick: (left: number, right: number) => number) => (values: readonly number[]) =>
  values.reduce((best, value) => pick(best, value), values[0] ?? Number.NaN);

export const MOVING_FUNCTIONS: Readonly<Record<string, (values: readonly number[], ...args: number[]) => number>> = {
  max: extreme(Math.max),
  min: extreme(Math.min),
  sum,
  unweightedAvg: (values) => sum(values) / values.length,
  stdDev: (values, mean) => Math.sqrt(sum(values.map((value) => (value - mean) ** 2)) / values.length),
  // Elasticsearch starts the total of the weights at 1.
  linearWeightedAvg: (values) =>
    values.length === 0
      ? Number.NaN
      : sum(values.map((value, index) => value * (index + 1))) / (1 + sum(values.map((_, index) => index + 1))),
  ewma: (values, alpha) =>
    values.slice(1).reduce((mean, value) => alpha * value + (1 - alpha) * mean, values[0] ?? Number.NaN),
  holt(values, alpha, beta) {
    let [level, trend] = [values[0] ?? Number.NaN, 0];
    for (const value of values.slice(1)) {
      const next = alpha * value + (1 - alpha) * (level + trend);
      [level, trend] = [next, beta * (next - level) + (1 - beta) * trend];
    }
    return level;
  },
};
