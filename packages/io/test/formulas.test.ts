import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { database, file } from './support.ts';

async function exported(text, options = '') {
  const [db, path, heard] = [await database(), file('out.csv', ''), []];
  await db.sql(`COPY (SELECT $1 AS v) TO $2 (HEADER false${options})`, [text, path], {
    onWarning: (message) => heard.push(message),
  });
  return { isMarked: /^"?'/.test(readFileSync(path, 'utf8')), heard };
}

test.each([
  '=1+1',
  ' \t=A1',
  '＝1',
  "=cmd|' /C calc'!A0",
  "+cmd|' /C calc'!A0",
  '-2+3+HYPERLINK("http://example.com")',
  '@SUM (A1)',
  '+LOG10(1)',
  '+book.xlsx!total',
  "-'file:///etc/passwd'#$passwd.A1",
])('%s is marked and counted, unless the exact text is asked for', async (text) => {
  expect(await exported(text)).toEqual({ isMarked: true, heard: [expect.stringMatching(/^Marked 1 text /)] });
  expect(await exported(text, ', SPREADSHEET_SAFE false')).toEqual({ isMarked: false, heard: [] });
});

test.each(['+47 123', '+1 (555) 0100', '@name', '- thanks!', '-5'])('%s is marked only on request', async (text) => {
  expect(await exported(text)).toEqual({ isMarked: false, heard: [] });
  expect(await exported(text, ', SPREADSHEET_SAFE')).toEqual({ isMarked: true, heard: [] });
});
