/** Doubles are summed in different orders, so they may differ by this share. All else must be exactly equal. */
const TOLERANCE = 1e-9;

function sameValue(actual, expected) {
  if (actual === null || expected === null) return actual === expected;
  if (typeof actual === 'number' && typeof expected === 'number' && Number.isFinite(expected))
    return Math.abs(actual - expected) <= TOLERANCE * Math.abs(expected);
  return String(actual) === String(expected);
}

const sameRow = (actual, expected) =>
  actual.length === expected.length && actual.every((value, index) => sameValue(value, expected[index]));

/** Says where two answers first differ, or gives `undefined` if they have the same rows in the same order. */
export function difference(actual, expected) {
  if (actual.length !== expected.length) return `${actual.length} rows, not ${expected.length}`;
  const index = actual.findIndex((row, at) => !sameRow(row, expected[at]));
  return index < 0
    ? undefined
    : `row ${index + 1} is [${actual[index].join(', ')}], not [${expected[index].join(', ')}]`;
}
