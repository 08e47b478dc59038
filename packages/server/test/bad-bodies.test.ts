/** Whatever is put in any place of a request that writes, it is taken or refused by name: nothing else goes wrong. */

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { using } from '../../../test/support/databases.ts';
import { runs } from '../../../test/support/seed.ts';
import { parseJson, parseNumerals, writeJson } from '../../search/src/request/json-text.ts';
import { readScenarios, requestOf, scenarioFiles } from './support/scenarios.mjs';

const SCENARIOS = scenarioFiles().flatMap(readScenarios);
const TOKEN = /"(?:[^"\\]|\\.)*"|-?\d[\d.e]*|true|false|null|\{\}|\[\]|\{[^{}]*\}/g;
const JUNK = [
  'null',
  'true',
  '-1',
  '1e400',
  '1.5',
  '""',
  '"*"',
  '"."',
  '"a.b"',
  '"__proto__"',
  '"constructor"',
  '"_id"',
  '[]',
  '[null]',
  '[[1]]',
  '{}',
  '{"a":{}}',
  '{"type":null}',
  '"\\ud800"',
  '"nested"',
  '"alias"',
  '9'.repeat(50),
];

function mutated(text, place, junk) {
  const tokens = [...text.matchAll(TOKEN), ...text.matchAll(/"[^"]*"|\d+/g)];
  const { 0: token, index } = tokens[place % tokens.length] ?? { 0: '', index: 0 };
  return text.slice(0, index) + junk + text.slice(index + token.length);
}

test(
  'a changed request fails only with an error that is meant',
  () =>
    using(':memory:', {}, (db) =>
      fc.assert(
        fc.asyncProperty(
          fc.constantFrom(...SCENARIOS),
          fc.infiniteStream(fc.tuple(fc.noBias(fc.nat(1000)), fc.noBias(fc.constantFrom(...JUNK)))),
          async ({ steps }, changes) => {
            const ask = async (method, path, text) => {
              const answer = await db.request(method, path, text).catch((error) => {
                expect(
                  [error.name, error.status < 500 || !error.status],
                  `${method} ${path} ${text}\n${error.stack}`,
                ).toEqual(['OrdinalError', true]);
              });
              expect(writeJson(answer ?? {}), `${method} ${path} ${text}`).not.toContain('"status":500');
            };
            for (const [line] of steps) {
              const { method, path, text } = requestOf(line);
              const [place, junk] = changes.next().value;
              if (text) await ask(method, path, mutated(text, place, junk));
              await ask(method, path, text);
            }
            await ask('PUT', '/_settings?expand_wildcards=all', '{"blocks.*":null}');
            for (const path of [
              '/_data_stream/*',
              '/*?expand_wildcards=all',
              '/_template/*',
              '/_index_template/*',
              '/_component_template/*',
            ])
              await ask('DELETE', path);
          },
        ),
        { ...runs(25), endOnFailure: true },
      ),
    ),
  600_000,
);

test('JSON is refused exactly when an object repeats a key, and numbers keep their spelling', () => {
  const key = fc.constantFrom('"a"', '"\\u0061"', '"b\\":"', '"__proto__"', '"{"');
  const leaf = fc
    .constantFrom('1', '1.0', '1e2', '-0', '12345678901234567890', '"\\":1.0"', 'null')
    .map((text) => ({ text }));
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      leaf,
      fc.array(tie('value'), { maxLength: 2 }).map((items) => ({
        text: `[${items.map(({ text }) => text)}]`,
        repeats: items.some(({ repeats }) => repeats),
      })),
      fc.array(fc.tuple(key, tie('value')), { maxLength: 3 }).map((members) => ({
        text: `{${members.map(([name, { text }]) => `${name}:${text}`)}}`,
        repeats:
          members.some(([, { repeats }]) => repeats) ||
          new Set(members.map(([name]) => JSON.parse(name))).size < members.length,
      })),
    ),
  }));
  fc.assert(
    fc.property(value, ({ text, repeats }) => {
      if (repeats) expect(() => parseJson(text)).toThrow('Duplicate field');
      else
        expect([parseJson(text) === undefined, writeJson(parseNumerals(text))]).toEqual([
          false,
          text.replaceAll('\\u0061', 'a'),
        ]);
    }),
    runs(500),
  );
});
