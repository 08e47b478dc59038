/**
 * The Protocol Buffers messages of an ORC file, as far as a reader needs them (orc.apache.org/specification/ORCv1).
 *
 *   file := "ORC" stripe* metadata footer postscript postscriptLength:u8
 *   stripe := indexStreams dataStreams stripeFooter
 */

import { PbfReader } from 'pbf';

type Read<Value> = (pbf: PbfReader) => Value;
/** For each field number, what reading the field does to the message. */
type Fields<Message> = Readonly<Record<number, (pbf: PbfReader, message: Message) => unknown>>;

function message<Message>(blank: () => Message, fields: Fields<Message>): (bytes: Uint8Array) => Message {
  return (bytes) => new PbfReader(bytes).readFields((tag, result, pbf) => fields[tag]?.(pbf, result), blank());
}

const set =
  <Name extends string, Value>(name: Name, read: Read<Value>) =>
  (pbf: PbfReader, message: Partial<Record<Name, Value>>) => {
    message[name] = read(pbf);
  };
const add =
  <Name extends string, Value>(name: Name, read: Read<Value>) =>
  (pbf: PbfReader, message: Record<Name, Value[]>) =>
    message[name].push(read(pbf));
const nested =
  <Message>(parse: (bytes: Uint8Array) => Message): Read<Message> =>
  (pbf) =>
    parse(pbf.readBytes());
const unsigned: Read<number> = (pbf) => pbf.readVarint();
const signed: Read<number> = (pbf) => pbf.readSVarint();
// The library's own drops a U+FEFF at the start.
const text: Read<string> = (pbf) => Buffer.from(pbf.readBytes()).toString();

export interface Postscript {
  footerLength: number;
  codec: number;
  blockBytes: number;
  metadataLength: number;
  /** 0 is the first writer, whose bounds of strings are wrong. */
  writerVersion: number;
}

export const parsePostscript = message<Postscript>(
  () => ({ footerLength: 0, codec: 0, blockBytes: 256 * 1024, metadataLength: 0, writerVersion: 0 }),
  {
    1: set('footerLength', unsigned),
    2: set('codec', unsigned),
    3: set('blockBytes', unsigned),
    5: set('metadataLength', unsigned),
    6: set('writerVersion', unsigned),
  },
);

export interface StripePlace {
  offset: number;
  indexLength: number;
  dataLength: number;
  footerLength: number;
  rowCount: number;
}

const parseStripePlace = message<StripePlace>(
  () => ({ offset: 0, indexLength: 0, dataLength: 0, footerLength: 0, rowCount: 0 }),
  {
    1: set('offset', unsigned),
    2: set('indexLength', unsigned),
    3: set('dataLength', unsigned),
    4: set('footerLength', unsigned),
    5: set('rowCount', unsigned),
  },
);

/** A node of the schema. Nodes are listed parents first, and a node's position is its column's number. */
export interface TypeNode {
  kind: number;
  children: number[];
  names: string[];
  precision: number;
  scale: number;
  attributes: { key?: string; value?: string }[];
}

const parseAttribute = message<TypeNode['attributes'][number]>(() => ({}), {
  1: set('key', text),
  2: set('value', text),
});

const parseType = message<TypeNode>(
  () => ({ kind: 0, children: [], names: [], precision: 0, scale: 0, attributes: [] }),
  {
    1: set('kind', unsigned),
    2: (pbf, type) => pbf.readPackedVarint(type.children),
    3: add('names', text),
    5: set('precision', unsigned),
    6: set('scale', unsigned),
    7: add('attributes', nested(parseAttribute)),
  },
);

export interface Footer {
  stripes: StripePlace[];
  types: TypeNode[];
  /** 0 is the Java library. */
  writer: number;
  /** The rows between the entries of a stripe's indexes, or 0 if it has none. */
  indexStride: number;
  encryption?: Uint8Array;
  /** 1 is Julian before October 1582, and 2 is Gregorian throughout. */
  calendar: number;
}

export const parseFooter = message<Footer>(() => ({ stripes: [], types: [], indexStride: 0, writer: 0, calendar: 0 }), {
  3: add('stripes', nested(parseStripePlace)),
  4: add('types', nested(parseType)),
  8: set('indexStride', unsigned),
  9: set('writer', unsigned),
  10: set('encryption', (pbf) => pbf.readBytes()),
  11: set('calendar', unsigned),
});

export interface Extremes<Value> {
  min?: Value;
  max?: Value;
}

const extremes = <Value>(read: Read<Value>) =>
  nested(message<Extremes<Value>>(() => ({}), { 1: set('min', read), 2: set('max', read) }));

export interface ColumnStatistics {
  /** Of those that are not NULL. */
  valueCount?: number;
  integers?: Extremes<number>;
  strings?: Extremes<string>;
  dates?: Extremes<number>;
}

const parseColumnStatistics = message<ColumnStatistics>(() => ({}), {
  1: set('valueCount', unsigned),
  2: set('integers', extremes(signed)),
  4: set('strings', extremes(text)),
  7: set('dates', extremes(signed)),
});

const parseStripeStatistics = message<{ columns: ColumnStatistics[] }>(() => ({ columns: [] }), {
  1: add('columns', nested(parseColumnStatistics)),
});

export const parseMetadata = message<{ stripes: { columns: ColumnStatistics[] }[] }>(() => ({ stripes: [] }), {
  1: add('stripes', nested(parseStripeStatistics)),
});

export interface IndexEntry {
  positions: number[];
  statistics?: ColumnStatistics;
}

const parseIndexEntry = message<IndexEntry>(() => ({ positions: [] }), {
  1: (pbf, entry) => pbf.readPackedVarint(entry.positions),
  2: set('statistics', nested(parseColumnStatistics)),
});

/** For every so many rows, where each of a column's streams has got to, and the statistics of those rows. */
export const parseRowIndex = message<{ entries: IndexEntry[] }>(() => ({ entries: [] }), {
  1: add('entries', nested(parseIndexEntry)),
});

interface StreamEntry {
  kind: number;
  column: number;
  length: number;
}

const parseStream = message<StreamEntry>(() => ({ kind: 0, column: 0, length: 0 }), {
  1: set('kind', unsigned),
  2: set('column', unsigned),
  3: set('length', unsigned),
});

/** The low bit of `kind` says that there is a dictionary, and the next that integers use the second run encoding. */
export interface Encoding {
  kind: number;
  termCount: number;
}

const parseEncoding = message<Encoding>(() => ({ kind: 0, termCount: 0 }), {
  1: set('kind', unsigned),
  2: set('termCount', unsigned),
});

export interface StripeFooter {
  /** In the order in which they lie in the stripe. */
  streams: StreamEntry[];
  encodings: Encoding[];
  timeZone: string;
}

export const parseStripeFooter = message<StripeFooter>(() => ({ streams: [], encodings: [], timeZone: 'UTC' }), {
  1: add('streams', nested(parseStream)),
  2: add('encodings', nested(parseEncoding)),
  3: set('timeZone', text),
});
