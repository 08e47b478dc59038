import { type DataType, exactRange, isBytes, isFloating } from '@ordinaldb/columns';
import type { GlobalOrdinals, PinnedOrdinals } from '@ordinaldb/index';
import { allFinished } from '@ordinaldb/runtime';
import { type Segment, type Snapshot, segmentsOfShard, type TableState } from '@ordinaldb/storage';
import type { Statistics } from '../../optimizer/statistics.ts';
import { type ColumnStatistics, OPEN, rangeOf, type SegmentCoding } from '../../pipeline/column-statistics.ts';
import type { OrdinalStrategy, Scan } from '../../plan/plan.ts';
import type { KeyPart, KeySpace } from './key-space.ts';
import type { Domain } from './keys.ts';

/** Ordinals must fit an I32. */
const MAX_ORDINALS = 2 ** 31 - 1;
/** Global ordinals of this many terms are built without asking how many rows will use them. */
const FEW_TERMS = 65536;
/** Decoding passes over its rows once for each part of a key space. */
const FEW_PARTS = 8;

/** Finds what values a group key can have, and holds the global ordinals that one query uses. */
export class Domains {
  readonly #snapshot: Snapshot;
  readonly #statistics: Statistics;
  readonly #ordinals: Pick<GlobalOrdinals, 'pin'>;
  readonly #keySpaces = new Map<string, Promise<Domain>>();
  readonly #pins: PinnedOrdinals[] = [];

  constructor(snapshot: Snapshot, statistics: Statistics, ordinals: Pick<GlobalOrdinals, 'pin'>) {
    this.#snapshot = snapshot;
    this.#statistics = statistics;
    this.#ordinals = ordinals;
  }

  /** What a scan's vectors of a table's column are like. */
  stored(scan: Scan, source: number): ColumnStatistics {
    const { table } = scan;
    if (this.#statistics.isOrdinal({ scan, source, isDirect: true })) return { kind: 'segments', table, source };
    const { range } = this.#statistics.column(table, source);
    return range ? rangeOf(...range) : OPEN;
  }

  /** The domain of a group key. With a `strategy`, a second aggregate merges the terms that have several numbers. */
  async toGroup(known: ColumnStatistics, type: DataType, strategy: OrdinalStrategy | undefined): Promise<Domain> {
    if (type.kind === 'list') return OPEN;
    if (!isBytes(type))
      return known.kind === 'range' || isFloating(type) ? (known as Domain) : rangeOf(...exactRange(type));
    if (known.kind === 'segments' && strategy) return this.#shared(known, strategy);
    const keySpace = await this.toMaterialize(known, type);
    return keySpace?.parts.length === 1 ? keySpace : OPEN;
  }

  /** The key space whose numbers a text column can be kept as, if one is to be had for little. */
  async toMaterialize(known: ColumnStatistics, type: DataType): Promise<KeySpace | undefined> {
    if (type.kind !== 'varchar') return undefined;
    if (known.kind !== 'segments') return known.kind === 'ordinals' ? known : undefined;
    const isSmall = this.#statistics.column(known.table, known.source).segmentTerms <= FEW_TERMS;
    const strategy = isSmall ? 'global' : 'segment';
    if (this.#statistics.partCount(known.table, strategy) > FEW_PARTS) return undefined;
    const domain = await this.#shared(known, strategy);
    return domain.kind === 'ordinals' ? domain : undefined;
  }

  release(): void {
    for (const pin of this.#pins) pin.release();
  }

  #shared({ table, source }: SegmentCoding, strategy: OrdinalStrategy): Promise<Domain> {
    const key = `${strategy} ${source} ${table}`;
    if (!this.#keySpaces.has(key))
      this.#keySpaces.set(key, this.#keySpace(this.#snapshot.table(table), source, strategy));
    return this.#keySpaces.get(key) as Promise<Domain>;
  }

  async #keySpace(table: TableState, column: number, strategy: OrdinalStrategy): Promise<Domain> {
    const ownPart = ({ reader }: Segment): KeyPart => ({
      segment: reader.handle,
      termCount: reader.column(column).footer.dictionary?.termCount ?? 0,
    });
    const shardParts = async (shard: number): Promise<(KeyPart | undefined)[]> => {
      const segments = segmentsOfShard(table, shard);
      // The ordinals of a shard's only segment are global as they are.
      if (strategy === 'segment' || segments.length <= 1) return segments.map(ownPart);
      const pin = await this.#ordinals.pin(table, shard, column);
      if (pin) this.#pins.push(pin);
      return [pin && { view: pin.view, termCount: pin.view.baseCount + pin.view.tailCount }];
    };
    const parts = (
      await allFinished(Array.from({ length: table.schema.shardCount }, (_, shard) => shardParts(shard)))
    ).flat();
    if (!parts.every((part) => part !== undefined)) return OPEN;
    const keySpace: KeySpace = {
      kind: 'ordinals',
      column,
      parts,
      size: parts.reduce((sum, part) => sum + part.termCount, 1),
    };
    return keySpace.size <= MAX_ORDINALS ? keySpace : OPEN;
  }
}
