import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

function check(files) {
  const root = mkdtempSync(join(tmpdir(), 'ordinaldb-imports-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return spawnSync(process.execPath, ['scripts/check-imports.mjs', root], { encoding: 'utf8' });
}

test('passes imports that run down', () => {
  const { status, stderr } = check({
    'src/index.ts': `import { a } from '@ordinaldb/io'; import { b } from './b.ts'; import 'node:fs';`,
    'packages/sql/src/parser/a.ts': `import { a } from '@ordinaldb/runtime'; export * from '../ast.ts';`,
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
});

test('names every import that breaks a rule', () => {
  const cases = [
    [
      'packages/storage/src/a.ts',
      `\nimport type { A } from '@ordinaldb/exec';`,
      `:2: '@ordinaldb/exec' runs the wrong`,
    ],
    ['packages/sql/src/a.ts', `export { a } from '@ordinaldb/search';`, `:1: '@ordinaldb/search' runs the wrong`],
    ['packages/io/src/a.ts', `await import('@ordinaldb/index');`, `:1: '@ordinaldb/index' runs the wrong`],
    ['packages/exec/src/a.ts', `import { open } from 'ordinaldb';`, `:1: 'ordinaldb' runs the wrong`],
    [
      'packages/index/src/a.ts',
      `import '@ordinaldb/storage/src/a.ts';`,
      `:1: '@ordinaldb/storage/src/a.ts' goes around`,
    ],
    ['src/a.ts', `import '../packages/io/src/a.ts';`, `:1: '../packages/io/src/a.ts' leaves the source`],
  ];
  const { status, stderr } = check({ ...Object.fromEntries(cases), 'packages/extra/src/a.ts': '' });
  expect(status).toBe(1);
  for (const [path, , problem] of cases) expect(stderr).toContain(path + problem);
  expect(stderr).toContain('packages/extra has no place');
});

test('names a circle of files, through types too, but not the recursion of the parser', () => {
  const { status, stderr } = check({
    'src/a.ts': `import { b } from './deep/b.ts';`,
    'src/deep/b.ts': `export * from '../c.ts';`,
    'src/c.ts': `import type { A } from './a.ts';`,
    'packages/sql/src/parser/a.ts': `import { b } from './b.ts';`,
    'packages/sql/src/parser/b.ts': `import { a } from './a.ts';`,
  });
  expect(status).toBe(1);
  expect(stderr).toBe('these import each other in a circle: src/a.ts -> src/deep/b.ts -> src/c.ts -> src/a.ts\n');
});
