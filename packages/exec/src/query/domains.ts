import type { GlobalOrdinals, PinnedOrdinals } from '@ordinaldb/index';
import { allFinished } from '@ordinaldb/runtime';
import {
  exactRange,
  isFloating,
  type Segment,
  type Snapshot,
  segmentsOfShard,
  type TableState,
} from '@ordinaldb/storage';
import type { KeyPart, KeySpace } from '../grouping/key-space.ts';
import type { Domain } from '../grouping/keys.ts';
import type { Expression } from '../plan/expression.ts';
import { originOf } from '../plan/origin.ts';
import type { OrdinalStrategy, Plan } from '../plan/plan.ts';
import type { Statistics } from './statistics.ts';

const OPEN: Domain = { kind: 'open' };
/** A range's offsets, and one more for NULL, must fit a word with room to spare; ordinals must fit an I32. */
const MAX_RANGE = 2n ** 62n;
const MAX_ORDINALS = 2 ** 31 - 1;

/** Finds what values a group key can have, and holds the global ordinals that one query uses. */
export class Domains {
  readonly #snapshot: Snapshot;
  readonly #statistics: Statistics;
  readonly #ordinals: GlobalOrdinals;
  readonly #keySpaces = new Map<string, Promise<Domain>>();
  readonly #pins: PinnedOrdinals[] = [];

  constructor(snapshot: Snapshot, statistics: Statistics, ordinals: GlobalOrdinals) {
    this.#snapshot = snapshot;
    this.#statistics = statistics;
    this.#ordinals = ordinals;
  }

  /** The domain of a value computed over the rows of `input`. */
  async of(input: Plan, value: Expression, strategy: OrdinalStrategy | undefined): Promise<Domain> {
    const { type } = value;
    const origin = originOf(input, value);
    if (type.kind === 'varchar') {
      if (!origin || !strategy || !this.#statistics.isOrdinal(origin)) return this.#inherited(input, value);
      const key = `${strategy} ${origin.source} ${origin.scan.table}`;
      if (!this.#keySpaces.has(key))
        this.#keySpaces.set(key, this.#keySpace(this.#snapshot.table(origin.scan.table), origin.source, strategy));
      return this.#keySpaces.get(key) as Promise<Domain>;
    }
    if (isFloating(type)) return OPEN;
    const [least, greatest] =
      (origin && this.#statistics.column(origin.scan.table, origin.source).range) ?? exactRange(type);
    return greatest - least < MAX_RANGE && least > -MAX_RANGE && greatest < MAX_RANGE
      ? { kind: 'range', least, greatest }
      : OPEN;
  }

  release(): void {
    for (const pin of this.#pins) pin.release();
  }

  /** The keys of an aggregate stay ordinals for the next one, as long as equal terms have equal numbers. */
  async #inherited(plan: Plan, value: Expression | undefined): Promise<Domain> {
    if (value?.kind !== 'column') return OPEN;
    if (plan.kind === 'filter') return this.#inherited(plan.input, value);
    if (plan.kind === 'project')
      return this.#inherited(plan.input, plan.assignments.find(({ column }) => column.id === value.id)?.value);
    const key = plan.kind === 'aggregate' && plan.keys.find(({ column }) => column.id === value.id);
    const domain = key ? await this.of(plan.input, key.value, plan.strategy) : OPEN;
    return domain.kind === 'ordinals' && domain.parts.length === 1 ? domain : OPEN;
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
