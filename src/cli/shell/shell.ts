/** SQL typed at a terminal. A statement may take several lines, and runs when one of them ends in a semicolon. */

import { createInterface } from 'node:readline/promises';
import { OrdinalError } from '@ordinaldb/runtime';
import { parse } from '@ordinaldb/sql';
import { FORMATS, type Format, printOutput } from '../formats/index.ts';
import { complain, print, warn } from '../output.ts';
import type { Session } from '../session.ts';
import { complete } from './completion.ts';
import { HISTORY_LINES, loadHistory, saveHistory } from './history.ts';

const TEXT_FORMATS = FORMATS.filter((format) => format !== 'arrow');
const HELP = `End a statement with a semicolon. Tab completes names, Ctrl-C cancels, and Ctrl-D leaves.
  SHOW TABLES;  DESCRIBE t;  SUMMARIZE t;  FROM 'file.csv' LIMIT 5;
  .format ${TEXT_FORMATS.join('|')}
  .quit
`;
/** Strings, quoted names and comments, with a group for those that are still open. */
const QUOTED = /'[^']*'|"[^"]*"|--[^\n]*|\/\*.*?\*\/|(['"]|\/\*).*/gs;

function isWhole(text: string): boolean {
  return /;\s*$|^\s*$/.test(text.replace(QUOTED, (match, open) => (open || /^['"]/.test(match) ? 'x' : ' ')));
}

export async function runShell({ db, signal }: Session, firstFormat: Format): Promise<void> {
  let format = firstFormat;
  let pending = '';
  let running: AbortController | undefined;
  let history = await loadHistory();
  const terminal = createInterface({
    input: process.stdin,
    output: process.stdout,
    completer: async (line) => complete(pending + line, await db.schemas()),
    history,
    historySize: HISTORY_LINES,
    removeHistoryDuplicates: true,
    signal,
  });
  let isClosed = false;
  const prompt = (): void => {
    terminal.setPrompt(pending === '' ? 'ordinaldb> ' : '      ...> ');
    if (!isClosed) terminal.prompt();
  };
  terminal.on('close', () => (isClosed = true));
  terminal.on('history', (lines) => (history = lines));
  terminal.on('SIGINT', () => {
    if (running) return running.abort();
    pending = '';
    terminal.write(null, { ctrl: true, name: 'e' });
    terminal.write(null, { ctrl: true, name: 'u' });
    prompt();
  });

  async function run(text: string): Promise<void> {
    running = new AbortController();
    let startedAt = performance.now();
    for await (const output of db.session.execute(parse(text), [], AbortSignal.any([signal, running.signal]))) {
      output.warnings?.forEach(warn);
      await printOutput(output, format);
      await print([`Time: ${(performance.now() - startedAt).toFixed(1)} ms\n`]);
      startedAt = performance.now();
    }
  }

  async function command(line: string): Promise<void> {
    const chosen = TEXT_FORMATS.find((name) => new RegExp(`^\\.(format|mode)\\s+${name}$`).test(line));
    if (chosen) format = chosen;
    else if (line === '.tables') await run('SHOW TABLES');
    else if (/^\.?help$/.test(line)) await print([HELP]);
    else throw new OrdinalError('BAD_ARGUMENT', `There is no command ${line}. Type .help for those there are.`);
  }

  await print(['Type .help for help.\n']);
  prompt();
  for await (const line of terminal) {
    const word = pending === '' ? line.trim().replace(/;$/, '').toLowerCase() : '';
    if (/^([.\\]?(quit|exit)|\\q)$/.test(word)) break;
    const isCommand = /^([.\\]|help$)/.test(word);
    pending += isCommand ? '' : `${line}\n`;
    if (isWhole(pending)) {
      await (isCommand ? command(word) : run(pending)).catch((error) => complain('error', error.message));
      [pending, running] = ['', undefined];
    }
    prompt();
  }
  terminal.close();
  await saveHistory(history);
}
