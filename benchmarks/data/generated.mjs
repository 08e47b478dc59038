/**
 * The generated tables. A value depends only on its column's seed and its row number, so every engine gets the same
 * rows, and any range of them can be made again.
 *
 * A column's `valueAt(row)` is an integer, a term's rank or a list of ranks. Terms are spelled straight into the
 * bytes that an engine is given: half a billion strings would take longer than the loads.
 */
import { toArrow, toJsonLines } from './encode.mjs';
import { random, spellUuid, spellWord } from './terms.mjs';

const ROW_COUNT = 20_000_000;

/** From a fraction to a term's rank. `skewed` is Zipf's law with exponent 1. */
const DISTRIBUTIONS = {
  uniform: (fraction, termCount) => Math.floor(fraction * termCount),
  skewed: (fraction, termCount) => Math.floor(Math.exp(fraction * Math.log(termCount + 1))) - 1,
};

function termColumn({ name, seed, termCount, spell, distribution }) {
  const draw = DISTRIBUTIONS[distribution];
  // Every fourth row takes the next term in turn, so that all terms occur whatever the distribution.
  const valueAt = (row) => (row % 4 === 0 ? (row >> 2) % termCount : draw(random(seed, row), termCount));
  return { name, type: 'VARCHAR', termCount, distribution, spell, valueAt };
}

/** One to three different terms a row. */
function termListColumn(field) {
  const first = termColumn({ ...field, seed: field.seed + 2 });
  const draw = DISTRIBUTIONS[field.distribution];
  const valueAt = (row) => {
    const ranks = [first.valueAt(row)];
    for (let extra = Math.floor(random(field.seed + 4, row) * 3); extra > 0; extra--) {
      const rank = draw(random(field.seed + 4 + 2 * extra, row), field.termCount);
      if (!ranks.includes(rank)) ranks.push(rank);
    }
    return ranks;
  };
  return { ...first, name: `${field.name}_list`, type: 'VARCHAR[]', valueAt };
}

function table(name, rowCount, termColumns) {
  const columns = [
    { name: 'id', type: 'INTEGER', valueAt: (row) => row },
    { name: 'amount', type: 'INTEGER', valueAt: (row) => Math.floor(random(100, row) * 1000) },
    {
      name: 'kind',
      type: 'VARCHAR',
      termCount: 8,
      spell: spellWord,
      valueAt: (row) => Math.floor(random(200, row) * 8),
    },
    ...termColumns,
  ];
  return {
    name,
    rowCount,
    columns,
    arrow: (range) => toArrow(columns, range),
    jsonLines: (range, prefix) => toJsonLines(columns, range, prefix),
  };
}

/** A field for each cardinality and distribution. Below scale 1, the large vocabularies shrink with the rows. */
function fieldsAt(scale) {
  const vocabularies = [
    { termCount: 100, spell: spellWord },
    { termCount: 10_000, spell: spellWord },
    { termCount: 1_000_000 * Math.min(scale, 1), spell: spellWord },
    { termCount: 5_000_000 * Math.min(scale, 1), spell: spellUuid },
  ];
  return vocabularies
    .flatMap((vocabulary) => Object.keys(DISTRIBUTIONS).map((distribution) => ({ ...vocabulary, distribution })))
    .map((field, index) => ({ ...field, name: `${field.distribution}_${field.termCount}`, seed: 1000 + 100 * index }));
}

/** Each field with one term a row, and with several. */
export function termFields(scale) {
  const columns = fieldsAt(scale).flatMap((field) => [termColumn(field), termListColumn(field)]);
  return table('fields', ROW_COUNT * scale, columns);
}

/** The same rows without the lists, which are two thirds of the bytes. */
export function singleTermFields(scale) {
  return table('single-fields', ROW_COUNT * scale, fieldsAt(scale).map(termColumn));
}

/** One field of uniform UUIDs. Of the rows past `rowCount`, which are for later commits, half bring a new term. */
export function uuids(scale, fullTermCount = 5_000_000) {
  const rowCount = ROW_COUNT * scale;
  const termCount = fullTermCount * scale;
  const known = termColumn({ name: 'uuid', seed: 300, termCount, spell: spellUuid, distribution: 'uniform' });
  const valueAt = (row) => (row >= rowCount && row % 2 === 0 ? row : known.valueAt(row));
  return table(`uuids_${termCount}`, rowCount, [{ ...known, valueAt }]);
}
