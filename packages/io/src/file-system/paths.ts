import { join } from 'node:path';
import { OrdinalError } from '@ordinaldb/runtime';

/** In lower case. A path on this machine has none: `C://data` is a Windows path. */
export function schemeOf(path: string): string | undefined {
  return /^([a-z][a-z\d+.-]+):\/\//i.exec(path)?.[1].toLowerCase();
}

export function joinPath(folder: string, ...names: readonly string[]): string {
  return schemeOf(folder) ? [folder.replace(/\/+$/, ''), ...names].join('/') : join(folder, ...names);
}

/** A path as messages and plans show it: without the password or the signed query that a URL may have. */
export function displayName(path: string): string {
  const scheme = schemeOf(path);
  if (!scheme) return path;
  const named = path.replace(/(?<=:\/\/)[^/]*@/, '');
  return scheme.startsWith('http') ? named.replace(/[?#].*/s, '') : named;
}

export function unsupportedScheme(path: string, verb: 'read' | 'write'): OrdinalError {
  const schemes = verb === 'read' ? 's3:// or https://' : 's3://';
  const problem = `${schemeOf(path)}:// is not supported. Use a path on this machine, or ${schemes}`;
  return new OrdinalError('UNSUPPORTED', `Cannot ${verb} ${displayName(path)}: ${problem}.`);
}
