import { OrdinalError } from '@ordinaldb/runtime';

/** One step down a path: to an object's member, to an array's item, or to whichever of the two there is. */
export interface JsonStep {
  readonly key?: string;
  /** From 0, or if negative, from the end. */
  readonly index?: number;
}

/** A wildcard stands for every member of an object, or every item of an array. */
export type PathStep = JsonStep | 'objects' | 'arrays';

const STEP = /\.(?:"((?:[^"\\]|\\.)*)"|(\*)|([^.["*]+))|\[(?:(\*)|(?:#(?=-))?(-?\d+)|(#))\]/gsy;
/** `[#]` is the place after an array's last item. */
const PAST_THE_END = Number.POSITIVE_INFINITY;

/** Reads `$.a."b.c"[0]`, `$.items[*].sku`, a JSON pointer such as `/a/0`, or one key. */
export function parseJsonPath(path: string): PathStep[] {
  if (path === '') return [];
  if (path.startsWith('/')) {
    const keys = path.split('/').map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
    return keys.slice(1).map((key) => (/^-?\d+$/.test(key) ? { key, index: Number(key) } : { key }));
  }
  if (!path.startsWith('$')) return [/^-?\d+$/.test(path) ? { key: path, index: Number(path) } : { key: path }];
  const steps = [...path.slice(1).matchAll(STEP)];
  if (steps.reduce((length, [text]) => length + text.length, 1) < path.length) {
    if (/\.\.|\*\*/.test(path))
      throw new OrdinalError('UNSUPPORTED', 'A JSON path that searches all depths is not supported.');
    throw new OrdinalError('BAD_VALUE', `Cannot read the JSON path '${path.slice(0, 60)}'. Write it like $.key[0].`);
  }
  return steps.map(([, quoted, members, bare, items, index, end]) => {
    if (members || items) return members ? 'objects' : 'arrays';
    if (index || end) return { index: end ? PAST_THE_END : Number(index) };
    return { key: bare ?? quoted.replace(/\\(["\\])/g, '$1') };
  });
}
