import type { Head, InputFile } from '../import/file.ts';
import type { OpenOptions } from '../import/options.ts';
import type { FileReader } from '../import/source.ts';
import { LINE_FEED, textPieces } from '../import/text-pieces.ts';
import { caseRenames } from './case-renames.ts';
import { objectRanges, wholeObjectsLength } from './documents.ts';
import type { JsonPiece } from './read.ts';

export function openJson(file: InputFile, head: Head, { jsonColumns }: OpenOptions): FileReader {
  const options = { isJson: true, jsonColumns, renames: caseRenames(head.bytes) };
  const shape = shapeOf(head.bytes);
  const wholeLength = shape === 'lines' ? (bytes: Buffer) => bytes.lastIndexOf(LINE_FEED) + 1 : wholeObjectsLength;
  return {
    sizeBytes: file.sizeBytes,
    warnings: [],
    async *pieces() {
      let isFirst = true;
      for await (const { text, bytesRead, isLast } of textPieces(file, {
        newline: LINE_FEED,
        skipLines: 0,
        wholeLength,
      })) {
        yield { piece: { format: 'json', shape, options, isFirst, isLast, ...text }, bytesRead };
        isFirst = false;
      }
    },
  };
}

function shapeOf(head: Buffer): JsonPiece['shape'] {
  const start = head.toString('latin1', 0, 1024);
  if (/^\s*\[/.test(start)) return 'array';
  const [first] = objectRanges(head);
  // An object that is longer than the head has no end in it. A broken first line has none either, but more objects follow it.
  const spansLines = first
    ? head.subarray(...first).includes(LINE_FEED)
    : head.includes(LINE_FEED) && !/^[^\n]*[^[,:\s]\s*\n\s*(\{|$)/.test(start);
  return spansLines || /^\s*\{\s*\n/.test(start) ? 'indented' : 'lines';
}
