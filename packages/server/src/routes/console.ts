import { readFile } from 'node:fs/promises';
import type { Route } from '../call.ts';
import { Answer } from '../call.ts';

const FILES = [
  ['/console', 'index.html', 'text/html'],
  ['/console/main.js', 'main.js', 'text/javascript'],
  ['/console/style.css', 'style.css', 'text/css'],
];

export const CONSOLE_ROUTES: readonly Route[] = FILES.map(([paths, file, type]) => ({
  methods: 'GET',
  paths,
  isPublic: true,
  handle: async ({ services }) =>
    new Answer(200, await readFile(new URL(file, services.consoleFolder)), `${type}; charset=utf-8`),
}));
