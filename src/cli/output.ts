/** Results go to standard output and all else to standard error. Data never gets to steer a terminal. */

import { visible } from '@ordinaldb/io';
import { OrdinalError } from '@ordinaldb/runtime';

export type Chunks = AsyncIterable<string | Uint8Array> | readonly string[];

// A failed write also tells its callback, which is where we deal with it.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

export function visibleLines(text: string): string {
  return text.replace(/[^\n]+/g, visible);
}

/** `1 row`, `3,000 rows`. */
export function counted(count: number, noun: string): string {
  // Small counts spare the command the time that Intl takes to start.
  return `${count < 1000 ? count : count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}

/** Takes chunks no faster than the reader does, and no more of them once it has gone. */
export async function print(chunks: Chunks): Promise<void> {
  for await (const chunk of chunks) {
    const error = await new Promise<NodeJS.ErrnoException | null | undefined>((resolve) => {
      process.stdout.write(chunk, resolve);
    });
    if (error?.code === 'EPIPE') return;
    if (error) throw new OrdinalError('IO', `Cannot write to standard output: ${error.message}.`, { cause: error });
  }
}

export function complain(level: 'error' | 'warning', message: string): void {
  process.stderr.write(`${level}: ${visibleLines(message)}\n`);
}

export function warn(message: string): void {
  complain('warning', message);
}
