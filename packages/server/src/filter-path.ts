/** `filter_path` keeps the parts of a response that its paths name, less those of the paths that start with `-`. */

import { wildcard } from '@ordinaldb/search';

type Path = readonly string[];

export function filterResponse(response: unknown, expression: string): unknown {
  const all = expression.split(',').map((path) => path.trim());
  const pathsOf = (excludes: boolean): Path[] =>
    all.filter((path) => path.startsWith('-') === excludes).map((path) => path.slice(Number(excludes)).split('.'));
  const rest = filter(response, pathsOf(true), false);
  return (pathsOf(false).length > 0 ? filter(rest, pathsOf(false), true) : rest) ?? {};
}

/** What is left of each path after a key. `**` stands for any number of keys. */
function after(paths: readonly Path[], key: string): Path[] {
  const step = (path: Path): Path[] => {
    if (path[0] === '**') return [path, ...(path.length > 1 ? step(path.slice(1)) : [[]])];
    return wildcard(path[0])(key) ? [path.slice(1)] : [];
  };
  return [...new Map(paths.flatMap(step).map((path) => [path.join('.'), path])).values()];
}

function filter(value: unknown, paths: readonly Path[], keepsMatches: boolean): unknown {
  if (paths.some(({ length }) => length === 0)) return keepsMatches ? value : undefined;
  if (paths.length === 0 || typeof value !== 'object' || value === null) return keepsMatches ? undefined : value;
  const isList = Array.isArray(value);
  const entries = Object.entries(value)
    .map(([key, item]) => [key, filter(item, isList ? paths : after(paths, key), keepsMatches)])
    .filter(([, item]) => item !== undefined);
  if (entries.length === 0 && keepsMatches) return undefined;
  return isList ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}
