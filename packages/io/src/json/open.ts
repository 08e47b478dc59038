import type { Head, InputFile } from '../import/file.ts';
import type { FileReader } from '../import/source.ts';
import { LINE_FEED, textPieces } from '../import/text-pieces.ts';
import { objectRanges, wholeObjectsLength } from './documents.ts';
import type { JsonPiece } from './read.ts';

export function openJson(file: InputFile, head: Head): FileReader {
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
        yield { piece: { format: 'json', shape, isFirst, isLast, ...text }, bytesRead };
        isFirst = false;
      }
    },
  };
}

function shapeOf(head: Buffer): JsonPiece['shape'] {
  const start = head.toString('latin1', 0, 1024);
  if (/^\s*\[/.test(start)) return 'array';
  const [first] = objectRanges(head);
  return /^\s*\{\s*\n/.test(start) || (first && head.subarray(...first).includes(LINE_FEED)) ? 'indented' : 'lines';
}
