import { readFile } from 'node:fs/promises';
import { functionNames, KEYWORDS } from '@ordinaldb/sql';
import type { Call, Route } from '../call.ts';
import { Answer } from '../call.ts';
import { SERVER_LIMITS } from '../options.ts';

const FILES = [
  ['/console', 'index.html', 'text/html'],
  ['/console/main.js', 'main.js', 'text/javascript'],
  ['/console/style.css', 'style.css', 'text/css'],
];

const FILE_ROUTES = FILES.map(
  ([paths, file, type]): Route => ({
    methods: 'GET',
    paths,
    isPublic: true,
    handle: async ({ services }) =>
      new Answer(200, await readFile(new URL(file, services.consoleFolder)), `${type}; charset=utf-8`),
  }),
);

/** What the console needs to know of the server. */
const describeServer = ({ services }: Call): object => ({
  functions: functionNames(),
  keywords: KEYWORDS,
  isReadOnly: services.isReadOnly,
  uploadBytes: SERVER_LIMITS.documentBytes,
});

export const CONSOLE_ROUTES: readonly Route[] = [
  ...FILE_ROUTES,
  { methods: 'GET', paths: '/_console', handle: describeServer },
];
