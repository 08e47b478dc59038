import { isUtf8 } from 'node:buffer';
import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { getSystemErrorMap } from 'node:util';
import { OrdinalError } from '@ordinaldb/runtime';

/**
 * The text of a command: its argument, its `--file`, or standard input when it has neither or the file is `-`.
 * Gives `undefined` rather than wait, unasked, for someone to type at a terminal.
 */
export async function readText(argument: string | undefined, file: string | undefined): Promise<string | undefined> {
  if (argument !== undefined && file !== undefined) {
    throw new OrdinalError('BAD_ARGUMENT', 'Give the text as an argument or with --file, not both.');
  }
  if (argument !== undefined) return argument;
  if (file === undefined && process.stdin.isTTY) return undefined;
  const isFile = file !== undefined && file !== '-';
  const place = isFile ? file : 'standard input';
  const bytes = await (isFile ? readFile(file) : buffer(process.stdin)).catch((error) => {
    const reason = getSystemErrorMap().get(error.errno)?.[1] ?? error.message;
    throw new OrdinalError('IO', `Cannot read ${place}: ${reason}.`, { cause: error });
  });
  if (!isUtf8(bytes)) throw new OrdinalError('BAD_FILE', `Cannot read ${place}: it is not UTF-8 text.`);
  return new TextDecoder().decode(bytes); // Unlike toString(), this drops a byte order mark.
}

/** A tab is hard to type. */
export function delimiter(text: string): string {
  return text === '\\t' || text === 'tab' ? '\t' : text;
}

/** Digits as their number. Other text stays as it is, for the library to refuse in its own words. */
export function numeric(text: string | undefined): number | undefined {
  return (text !== undefined && /^\d+$/.test(text) ? Number(text) : text) as number | undefined;
}
