/** A text column's tokens are a hidden list column beside it, which every write fills before its rows are stored. */

import {
  type DataType,
  type Frame,
  type FrameColumn,
  frameBuffers,
  frameColumnOf,
  frameColumnValues,
  type ListFrameColumn,
  type TextFrameColumn,
  VARCHAR,
} from '@ordinaldb/columns';
import { allFinished, defineTask, type Runtime } from '@ordinaldb/runtime';
import { GAP_MARK, STACK_MARK, type TableSchema } from '@ordinaldb/storage';
import { analyzerNamed } from './analyzers.ts';
import { standardTokensOf } from './standard-bytes.ts';
import type { Emit } from './token.ts';

/** Analyzing a row costs about as much as passing over this many. */
const ROWS_PER_TEXT = 500;

export function tokensOf(texts: FrameColumn, type: DataType, analyzer: string): ListFrameColumn {
  if (analyzer === 'standard' && texts.form === 'text') return standardTokensOf(texts);
  const rows = frameColumnValues(texts, type) as (string | (string | null)[] | null)[];
  const tokenize = analyzerNamed(analyzer);
  const terms: (string | null)[] = [null, GAP_MARK, STACK_MARK];
  const known = new Map<string, number>([
    [GAP_MARK, 0],
    [STACK_MARK, 0],
  ]);
  let codes = new Int32Array(1024);
  let length = 0;
  const add = (code: number): void => {
    if (length === codes.length) {
      const old = codes;
      codes = new Int32Array(2 * length);
      codes.set(old);
    }
    codes[length++] = code;
  };
  let next = 0;
  const emit: Emit = (term, position) => {
    let code = known.get(term);
    if (code === undefined) {
      code = terms.push(term) - 1;
      known.set(term, code);
    }
    if (position < next) add(2);
    for (; next < position; next++) add(0);
    add(code);
    next = position + 1;
  };

  const offsets = new Uint32Array(rows.length + 1);
  for (const [row, value] of rows.entries()) {
    for (const text of Array.isArray(value) ? value : [value]) {
      if (text === null) continue;
      if (length > offsets[row]) add(1);
      next = 0;
      tokenize(text, emit);
    }
    offsets[row + 1] = length;
  }
  const items = {
    form: 'coded',
    codes: codes.slice(0, length),
    terms: frameColumnOf(terms, VARCHAR) as TextFrameColumn,
  } as const;
  return { form: 'list', offsets, items };
}

export const analyzeTask = defineTask(
  'analyze',
  ({ texts, type, analyzer }: { texts: FrameColumn; type: DataType; analyzer: string }) =>
    tokensOf(texts, type, analyzer),
  (tokens) => frameBuffers({ rowCount: 0, columns: [tokens] }),
);

/** The frame, which has all of the table's columns, with those of tokens made anew. */
export async function withTokens(
  runtime: Runtime,
  inlineRows: number,
  table: TableSchema,
  frame: Frame,
): Promise<Frame> {
  if (!table.columns.some((column) => column.tokensOf)) return frame;
  const inline = frame.rowCount * ROWS_PER_TEXT < inlineRows;
  const columns = table.columns.map(async ({ tokensOf }, index) => {
    if (!tokensOf) return frame.columns[index];
    const source = table.columns.findIndex(({ id }) => id === tokensOf.column);
    const job = { texts: frame.columns[source], type: table.columns[source].type, analyzer: tokensOf.analyzer };
    return runtime.run(analyzeTask, job, { inline });
  });
  return { rowCount: frame.rowCount, columns: await allFinished(columns) };
}
