import fc from 'fast-check';

// PROPERTY_SCALE multiplies the runs of every property, and PROPERTY_SEED picks other cases.
const scale = Number(process.env.PROPERTY_SCALE ?? 1);
fc.configureGlobal({ seed: Number(process.env.PROPERTY_SEED ?? 1), numRuns: 100 * scale });

/** Parameters for a property that takes `count` runs in CI. */
export const runs = (count) => ({ numRuns: count * scale });
