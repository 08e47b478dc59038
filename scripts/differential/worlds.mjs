// Random indices with their documents. The same name may be mapped differently in each, as in daily indices.

export const WORDS = 'red fox foxes quick Quick brown dog running runs the a e-mail café 北京 42 x1'.split(' ');
export const TAGS = ['a', 'A', 'ab', 'abc', 'a b', 'b', 'é', '', '7', 'long-tag'];
export const ADDRESSES = ['10.0.0.1', '10.0.0.200', '10.1.2.3', '192.168.0.1', '2001:db8::1', '::1'];
/** They lie around Europe's change of the clocks in October, and the ends of a month and a year. */
const INSTANTS = ['2024-10-26T22:00Z', '2024-10-27T00:00Z', '2024-10-31T22:00Z', '2024-12-31T20:00Z'].map(Date.parse);

const ANALYSIS = {
  filter: { same: { type: 'synonym', synonyms: ['fox, dog'] } },
  analyzer: {
    folded: { tokenizer: 'standard', filter: ['lowercase', 'asciifolding', 'stop'] },
    wide: { tokenizer: 'standard', filter: ['lowercase', 'same'] },
  },
};

const VARIANTS = {
  text: [
    {},
    { analyzer: 'english' },
    { analyzer: 'whitespace' },
    { analyzer: 'folded' },
    { analyzer: 'cjk' },
    { analyzer: 'standard', search_analyzer: 'wide' },
  ].map((options) => ({ type: 'text', ...options, fields: { raw: { type: 'keyword', ignore_above: 12 } } })),
  title: [{ type: 'text' }, { type: 'text', analyzer: 'simple' }, { type: 'text', norms: false }],
  tag: [{}, { ignore_above: 2 }, { normalizer: 'lowercase' }, { null_value: 'b' }].map((options) => ({
    type: 'keyword',
    ...options,
  })),
  kind: [{ type: 'keyword' }],
  count: [{ type: 'long' }, { type: 'integer' }, { type: 'short' }],
  price: [{ type: 'double' }, { type: 'float' }, { type: 'scaled_float', scaling_factor: 4 }, { type: 'half_float' }],
  at: [{ type: 'date' }],
  sent: [{ type: 'date' }],
  done: [{ type: 'boolean' }],
  host: [{ type: 'ip' }],
  serial: [{ type: 'long' }],
  parts: [{ type: 'nested', properties: { name: { type: 'keyword' }, size: { type: 'long' } } }],
};

/** The choices that one seed makes. */
export function chooser(random) {
  const below = (count) => Math.floor(random() * count);
  const pick = (items) => items[below(items.length)];
  const chance = (share) => random() < share;
  const some = (least, most, make) => Array.from({ length: least + below(most - least + 1) }, make);
  /** An object with each of these members, or not. */
  const options = (makers, share = 0.25) =>
    Object.fromEntries(
      Object.entries(makers).flatMap(([key, make]) =>
        chance(share) ? [[key, Array.isArray(make) ? pick(make) : make()]] : [],
      ),
    );
  const values = {
    text: () => some(1, 7, () => pick(WORDS)).join(' '),
    title: () => some(1, 3, () => pick(WORDS)).join(' '),
    tag: () => pick(TAGS),
    kind: () => pick(TAGS.slice(0, 4)),
    count: () => below(24) - 4,
    price: () => (below(80) - 8) / 4,
    at: () => new Date(pick(INSTANTS) + below(20) * 900_000).toISOString(),
    done: () => chance(0.5),
    host: () => pick(ADDRESSES),
    'parts.name': () => pick(TAGS.slice(0, 4)),
    'parts.size': () => below(6),
  };
  return { below, pick, chance, some, options, values };
}

function documentOf({ chance, some, options, values }, serial) {
  const valueFor = (name) =>
    name !== 'kind' && chance(0.15) ? some(0, 3, values[name]) : chance(0.05) ? null : values[name]();
  const fields = Object.keys(values).filter((name) => !name.startsWith('parts') && chance(0.85));
  const parts = some(0, 3, () => options({ name: () => valueFor('parts.name'), size: values['parts.size'] }, 0.85));
  return { serial, parts, sent: values.at(), ...Object.fromEntries(fields.map((name) => [name, valueFor(name)])) };
}

/** Scores are compared only in a world of one shard with no deletes, where both engines have the same statistics. */
export function worldOf(choose, prefix) {
  const { chance, some, pick, below } = choose;
  const isScored = chance(0.35);
  let serial = 0;
  const indices = some(isScored ? 1 : 2, isScored ? 1 : 3, (_, number) => {
    const properties = Object.fromEntries(Object.entries(VARIANTS).map(([name, variants]) => [name, pick(variants)]));
    const settings = { number_of_shards: isScored ? 1 : 1 + below(3), number_of_replicas: 0, analysis: ANALYSIS };
    const batches = some(1, 3, () => some(3, 14, () => documentOf(choose, serial++)));
    const deleted = isScored ? [] : batches.flat().filter(() => chance(0.1));
    const bulks = [
      ...batches.map((batch) => batch.flatMap((document) => [{ index: { _id: `${document.serial}` } }, document])),
      deleted.map((document) => ({ delete: { _id: `${document.serial}` } })),
    ];
    return {
      name: `${prefix}${number}`,
      definition: { settings, mappings: { properties } },
      bulks: bulks.filter(({ length }) => length > 0),
    };
  });
  return { isScored, indices };
}
