import { OrdinalError } from '@ordinaldb/runtime';
import type { InputFile } from '../import/file.ts';
import type { Source } from '../import/source.ts';
import { LINE_FEED, textPieces } from '../import/text-pieces.ts';

export function openJson(file: InputFile): Source {
  if (/^\s*(\[|\{\s*\n)/.test(file.head.toString('latin1', 0, 1024))) {
    const problem = 'is a JSON array or indented JSON, which is not supported. Write one object on each line (NDJSON)';
    throw new OrdinalError('UNSUPPORTED', `${file.path} ${problem}.`);
  }
  const framing = {
    newline: LINE_FEED,
    skipLines: 0,
    wholeLength: (bytes: Buffer) => bytes.lastIndexOf(LINE_FEED) + 1,
  };
  return {
    sizeBytes: file.sizeBytes,
    warnings: [],
    async *pieces() {
      for await (const { text, bytesRead } of textPieces(file, framing)) {
        yield { piece: { format: 'ndjson', ...text }, bytesRead };
      }
    },
  };
}
