import type { ValueBounds } from '@ordinaldb/columns';
import { compareScalars, type Scalar } from '@ordinaldb/columns';
import { BLOCK_ROWS, type BlockFooter, type TableState } from '@ordinaldb/storage';
import type { ColumnId, Comparison, Expression } from '../../plan/expression.ts';
import type { External, Scan } from '../../plan/plan.ts';
import { type BlockRows, blocksOf } from './block-rows.ts';

/** A longer list is not worth trying against every block. */
const MAX_LISTED = 64;

type Bounds = Omit<BlockFooter, 'chunk'>;
type FooterOf = (id: ColumnId) => Bounds;

const ANY_POSITION: Bounds = { valueCount: 1, nullCount: 0 };
const ANY_VALUE: Bounds = { valueCount: 2, nullCount: 1 };

/** The blocks of a segment that have live rows. If it has any deleted row, each has a bitmap. */
export function liveBlocks(table: TableState, segment: number): BlockRows[] {
  const { reader, heap } = table.segments[segment];
  const deleted = table.deletions.get(table.segments[segment]);
  const blocks: BlockRows[] = [];
  for (let block = 0; block < reader.blockCount; block++) {
    if (!deleted) blocks.push({ segment, block, bitmap: 0 });
    else if (deleted.countIn(block) < reader.blockRows(block))
      blocks.push({ segment, block, bitmap: deleted.address(heap) + (block * BLOCK_ROWS) / 8 });
  }
  return blocks;
}

export function deletedIn(table: TableState, { segment, block }: BlockRows): number {
  return table.deletions.get(table.segments[segment])?.countIn(block) ?? 0;
}

/** The blocks of a scan that its filter may be true in, going by their bounds. */
export function candidateBlocks(table: TableState, scan: Scan): readonly BlockRows[] {
  const { filter, within } = scan;
  const isCandidate = filter ? mayPass(table, scan, filter) : () => true;
  const given = blocksOf(within);
  if (given) return filter ? given.filter(isCandidate) : given;
  const blocks: BlockRows[] = [];
  for (const segment of table.segments.keys()) {
    for (const rows of liveBlocks(table, segment))
      if (isCandidate(rows)) blocks.push(rows.bitmap && deletedIn(table, rows) === 0 ? { ...rows, bitmap: 0 } : rows);
  }
  return blocks;
}

/** Tells the blocks whose bounds allow that some row passes the filter. */
export function mayPass(table: TableState, scan: Scan, filter: Expression): (block: BlockRows) => boolean {
  return byBounds(table, scan, filter, mayBeTrue);
}

/** Tells the blocks whose bounds show that every row passes the filter. */
export function passesWhole(table: TableState, scan: Scan, filter: Expression): (block: BlockRows) => boolean {
  return byBounds(table, scan, filter, mustBeTrue);
}

/** Whether a filter may be true in a part of an external table. Nothing is known of its NULLs. */
export function mayMatch(
  { columns }: External,
  filter: Expression,
  boundsOf: (field: number) => ValueBounds | undefined,
): boolean {
  return mayBeTrue(filter, (id) => ({
    ...ANY_VALUE,
    ...boundsOf(columns.find(({ column }) => column.id === id)?.source as number),
  }));
}

function byBounds(
  table: TableState,
  { columns }: Scan,
  filter: Expression,
  judge: typeof mayBeTrue,
): (block: BlockRows) => boolean {
  const sources = new Map(columns.map(({ column, source }) => [column.id, source]));
  return ({ segment, block }) =>
    judge(filter, (id) => {
      const source = sources.get(id);
      return source === undefined ? ANY_POSITION : table.segments[segment].reader.column(source).footer.blocks[block];
    });
}

const OPPOSITES: Record<Comparison, Comparison> = { '=': '<>', '<>': '=', '<': '>=', '<=': '>', '>': '<=', '>=': '<' };

function mustBeTrue(test: Expression, footerOf: FooterOf): boolean {
  const [left, right] = test.args;
  switch (test.kind) {
    case 'constant':
      return test.value === true;
    case 'and':
      return test.args.every((arg) => mustBeTrue(arg, footerOf));
    case 'or':
    case 'isTrue':
      return test.args.some((arg) => mustBeTrue(arg, footerOf));
    case 'not':
      return left.kind === 'isNull' && !mayBeTrue(left, footerOf);
    case 'compare': {
      if (left.kind !== 'column' || left.type.kind === 'list' || right.kind !== 'constant' || right.value === null)
        return false;
      const bounds = footerOf(left.id);
      return bounds.nullCount === 0 && !mayCompare(bounds, OPPOSITES[test.operator], right.value as Scalar);
    }
    default:
      return false;
  }
}

function mayBeTrue(test: Expression, footerOf: FooterOf): boolean {
  const [left, right] = test.args;
  switch (test.kind) {
    case 'constant':
      return test.value === true;
    case 'and':
      return test.args.every((arg) => mayBeTrue(arg, footerOf));
    case 'or':
    case 'isTrue':
      return test.args.some((arg) => mayBeTrue(arg, footerOf));
    case 'any':
      return left.kind !== 'column' || mayBeTrue(right, () => footerOf(left.id));
    case 'isNull':
      return left.kind !== 'column' || left.type.kind === 'list' || footerOf(left.id).nullCount > 0;
    case 'in':
      return (
        left.kind !== 'column' ||
        test.values.length > MAX_LISTED ||
        test.values.some((value) => mayCompare(footerOf(left.id), '=', value))
      );
    case 'compare':
      if (left.kind !== 'column' || left.type.kind === 'list' || right.kind !== 'constant') return true;
      return right.value !== null && mayCompare(footerOf(left.id), test.operator, right.value as Scalar);
    default:
      return true;
  }
}

function mayCompare({ min, max, nullCount, valueCount }: Bounds, operator: Comparison, value: Scalar): boolean {
  if (min === undefined || max === undefined) return nullCount < valueCount;
  const low = compareScalars(min, value);
  if (operator === '<' || operator === '<=') return low < 0 || (low === 0 && operator === '<=');
  const high = compareScalars(max, value);
  if (operator === '>' || operator === '>=') return high > 0 || (high === 0 && operator === '>=');
  return operator === '=' ? low <= 0 && high >= 0 : low !== 0 || high !== 0;
}
