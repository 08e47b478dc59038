import { type BlockFooter, compareScalars, type Scalar, type TableState } from '@ordinaldb/storage';
import type { ColumnId, Comparison, Expression } from '../plan/expression.ts';
import type { BlockRows, Scan } from '../plan/plan.ts';

/** A longer list is not worth trying against every block. */
const MAX_LISTED = 64;

type Bounds = Omit<BlockFooter, 'chunk'>;
type FooterOf = (id: ColumnId) => Bounds;

const ANY_POSITION: Bounds = { valueCount: 1, nullCount: 0 };

/** The blocks of a scan that its filter may be true in, going by their bounds. */
export function candidateBlocks(table: TableState, { columns, filter, within }: Scan): readonly BlockRows[] {
  const blocks =
    within?.blocks ??
    table.segments.flatMap(({ reader }, segment) =>
      Array.from({ length: reader.blockCount }, (_, block) => ({ segment, block, bitmap: 0 })),
    );
  if (!filter) return blocks;
  const sources = new Map(columns.map(({ column, source }) => [column.id, source]));
  return blocks.filter(({ segment, block }) =>
    mayBeTrue(filter, (id) => {
      const source = sources.get(id);
      return source === undefined ? ANY_POSITION : table.segments[segment].reader.column(source).footer.blocks[block];
    }),
  );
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
