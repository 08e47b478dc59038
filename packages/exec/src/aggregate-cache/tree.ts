/**
 * Divides a fragment's rows into nodes that can have entries: blocks, segments, and runs of about 8, 64 and so on
 * segments. A node's key lists its blocks, each with those range tests that its bounds leave undecided, so a window that
 * moves changes the keys only at its ends. Runs begin at segments that are picked by a hash, so a merge or a new segment
 * changes only the runs that it is in.
 */

import { compareScalars, type Scalar } from '@ordinaldb/columns';
import type { BlockFooter, Segment } from '@ordinaldb/storage';
import { type BlockRows, rowSet } from '../operators/scan/block-rows.ts';
import { candidateBlocks, passesWhole } from '../operators/scan/prune-blocks.ts';
import { conditionOf } from '../plan/build.ts';
import type { Expression } from '../plan/expression.ts';
import type { History } from './cache.ts';
import type { Fragment } from './fragment.ts';
import { deletionVersions, identityOf } from './keys.ts';

const FAN_OUT_BITS = 3;
/** A segment with less than this share of the largest one's rows will soon be merged. */
const YOUNG_SHARE = 1 / 4;

/** Some blocks of the segment at an index. */
export interface Span {
  readonly segment: number;
  readonly blocks: readonly number[];
}

export interface Node {
  readonly key: string;
  /** Deleted ones too. */
  readonly rowCount: number;
  readonly spans: readonly Span[];
  /** Nodes that have its rows between them. A leaf has none. */
  children(): readonly Node[];
}

export interface Trees {
  /** Of all rows if the fragment subtracts, and otherwise of the live ones. */
  readonly kept: readonly Node[];
  /** The deleted rows among those, if it subtracts. */
  readonly deleted: readonly Node[];
  /** What is not worth an entry: segments of few rows, and blocks that are cut by a test which no earlier query had. */
  readonly rest: readonly Span[];
}

/** A range test, and what stands for it in keys. */
export interface KnownTest {
  readonly test: Expression;
  readonly source: number;
  readonly id: number;
  readonly isStable: boolean;
}

export interface TreeOptions {
  readonly tests: readonly KnownTest[];
  /** Whether deleted rows can be subtracted from states, so that a delete changes no entry of the kept rows. */
  readonly subtracts: boolean;
  readonly leastRows: number;
}

/** A span, with what else each block's states depend on. Where nothing does, there are no marks. */
interface MarkedSpan extends Span {
  readonly marks?: readonly string[];
}

export function rowCountOfSpans({ table }: Fragment, spans: readonly Span[]): number {
  let rowCount = 0;
  for (const { segment, blocks } of spans) {
    const { reader } = table.segments[segment];
    if (blocks.length === reader.blockCount) rowCount += reader.rowCount;
    else for (const block of blocks) rowCount += reader.blockRows(block);
  }
  return rowCount;
}

export function treesOf(fragment: Fragment, history: History, { tests, subtracts, leastRows }: TreeOptions): Trees {
  const { table } = fragment;
  const largest = table.segments.reduce((most, { entry }) => Math.max(most, entry.rowCount), 0);
  const judge = judgeOf(fragment, history, tests);
  // What changes at different rates is kept apart: the settled segments, those that a test cuts, and the young ones.
  const kept: Node[][] = [[], [], []];
  const deleted: Node[] = [];
  const rest: Span[] = [];
  for (const [index, segment] of table.segments.entries()) {
    const { span, unstable, isCut } = judge(index);
    const isSmall = segment.entry.rowCount < leastRows;
    if (isSmall || unstable.length > 0)
      rest.push({ segment: index, blocks: isSmall ? [...span.blocks, ...unstable] : unstable });
    if (isSmall || span.blocks.length === 0) continue;

    const deletions = table.deletions.get(segment);
    const versions = deletions && deletionVersions(segment, deletions);
    const marked = versions ? withMarks(span, (block) => (versions[block] ? `d${versions[block]}` : '')) : span;
    // Where rows get deleted, blocks have entries from the start, so that no delete costs a whole segment.
    const isDivided = isCut || (!subtracts && table.deletions.size > 0);
    const isYoung = segment.entry.rowCount < largest * YOUNG_SHARE;
    kept[isCut ? 1 : isYoung ? 2 : 0].push(segmentNode(fragment, subtracts ? span : marked, isDivided));
    const touched = subtracts && versions && only(marked, (block) => versions[block] > 0);
    if (touched && touched.blocks.length > 0) deleted.push(segmentNode(fragment, touched, false));
  }
  const [settled, cut, young] = kept.map((nodes) => runsOf(fragment, nodes));
  return {
    kept: [...joined([...settled, ...cut]), ...young],
    deleted: runsOf(fragment, deleted),
    rest: rest.filter(({ blocks }) => blocks.length > 0),
  };
}

function withMarks(span: MarkedSpan, markOf: (block: number) => string): MarkedSpan {
  return { ...span, marks: span.blocks.map((block, at) => (span.marks?.[at] ?? '') + markOf(block)) };
}

function only({ segment, blocks, marks }: MarkedSpan, isWanted: (block: number) => boolean): MarkedSpan {
  return { segment, blocks: blocks.filter(isWanted), marks: marks?.filter((_, at) => isWanted(blocks[at])) };
}

/** Tells, of a segment, the blocks that may have rows which pass the spine's filter. */
function judgeOf({ table, spine, fixedTests }: Fragment, history: History, tests: readonly KnownTest[]) {
  const rowsOf = (segment: number, blocks: readonly number[]): BlockRows[] =>
    blocks.map((block) => ({ segment, block, bitmap: 0 }));
  const mayPass = (filter: Expression | undefined, segment: number, blocks: readonly number[]): number[] =>
    candidateBlocks(table, { ...spine, filter, within: rowSet(0, rowsOf(segment, blocks)) }).map(({ block }) => block);
  const judged = tests.map((test) => ({ ...test, allPass: passesWhole(table, spine, test.test) }));

  return (index: number): { span: MarkedSpan; unstable: readonly number[]; isCut: boolean } => {
    const segment = table.segments[index];
    const all =
      history.blocks.get(segment) ??
      mayPass(conditionOf(fixedTests), index, [...Array(segment.reader.blockCount).keys()]);
    history.blocks.set(segment, all);
    let blocks = all;
    const open = judged.filter(({ test, source, allPass }) => {
      const extremes = extremeBlocks(segment, source);
      if (blocks.length === 0 || (extremes && rowsOf(index, extremes).every(allPass))) return false;
      blocks = extremes && mayPass(test, index, extremes).length === 0 ? [] : mayPass(test, index, blocks);
      return true;
    });
    if (open.length === 0 || blocks.length === 0)
      return { span: { segment: index, blocks }, unstable: [], isCut: false };
    const undecided = (block: number) => open.filter(({ allPass }) => !allPass({ segment: index, block, bitmap: 0 }));
    const unstable = blocks.filter((block) => undecided(block).some(({ isStable }) => !isStable));
    const stable = { segment: index, blocks: blocks.filter((block) => !unstable.includes(block)) };
    const span = withMarks(stable, (block) =>
      undecided(block)
        .map(({ id }) => `t${id}`)
        .join(''),
    );
    return { span, unstable, isCut: stable.blocks.length < all.length || new Set(span.marks).size > 1 };
  };
}

const extremes = new WeakMap<readonly BlockFooter[], readonly number[] | undefined>();

/** The blocks with a column's least and greatest values, if it has no NULL. What a range test says of both holds of all. */
export function extremeBlocks({ reader }: Segment, source: number): readonly number[] | undefined {
  const { blocks } = reader.column(source).footer;
  if (!extremes.has(blocks)) {
    const best = (side: 'min' | 'max', sign: number): number =>
      [...blocks.keys()].reduce((a, b) =>
        compareScalars(blocks[b][side] as Scalar, blocks[a][side] as Scalar) * sign > 0 ? b : a,
      );
    const areBounded = blocks.every(
      ({ min, max, nullCount }) => min !== undefined && max !== undefined && nullCount === 0,
    );
    extremes.set(blocks, areBounded && blocks.length > 0 ? [best('min', -1), best('max', 1)] : undefined);
  }
  return extremes.get(blocks);
}

function segmentNode(fragment: Fragment, span: MarkedSpan, isDivided: boolean): Node {
  const { blocks, marks } = span;
  const segment = fragment.table.segments[span.segment];
  const isPlain = blocks.length === segment.reader.blockCount && !marks?.some(Boolean);
  return {
    key: `s${identityOf(segment)}${isPlain ? '' : blocks.map((block, at) => `b${block}${marks?.[at] ?? ''}`).join('')}`,
    rowCount: rowCountOfSpans(fragment, [span]),
    spans: [span],
    children: () =>
      isDivided && blocks.length > 1
        ? blocks.map((one) =>
            segmentNode(
              fragment,
              only(span, (block) => block === one),
              false,
            ),
          )
        : [],
  };
}

function parentOf(nodes: readonly Node[], children: Node['children']): Node {
  return {
    key: nodes.map(({ key }) => key).join(''),
    rowCount: nodes.reduce((sum, { rowCount }) => sum + rowCount, 0),
    spans: nodes.flatMap(({ spans }) => spans),
    children,
  };
}

const joined = (nodes: readonly Node[]): readonly Node[] => (nodes.length > 1 ? [parentOf(nodes, () => nodes)] : nodes);

/** One node for all of some segments' nodes, if there are any. */
function runsOf(fragment: Fragment, segments: readonly Node[]): readonly Node[] {
  const heightOf = ({ spans }: Node): number =>
    Math.clz32(Math.imul(identityOf(fragment.table.segments[spans[0].segment]), 0x9e3779b1) | 1) / FAN_OUT_BITS;
  const runOf = (nodes: readonly Node[], level: number): Node => {
    if (nodes.length === 1) return nodes[0];
    const children = (): readonly Node[] => {
      if (level <= 1) return nodes;
      const runs: Node[][] = [];
      for (const node of nodes) {
        if (runs.length === 0 || heightOf(node) >= level - 1) runs.push([]);
        runs[runs.length - 1].push(node);
      }
      return runs.length > 1 ? runs.map((run) => runOf(run, level - 1)) : runOf(nodes, level - 1).children();
    };
    return parentOf(nodes, children);
  };
  return segments.length > 0 ? [runOf(segments, Math.ceil(Math.log2(segments.length) / FAN_OUT_BITS))] : [];
}
