import { foldName } from '@ordinaldb/storage';
import { uniqueNames } from '../names.ts';
import { isRecord, MAX_DEPTH } from '../objects/json-text.ts';
import { objectRanges } from './documents.ts';
import { parseExactly } from './parse.ts';

const SAMPLE_OBJECTS = 200;

/**
 * Columns match in any letter case, so of `{"e": "trade", "E": 17}` one must get another name: `E_1`. Lower case keeps
 * its name, whichever comes first, so that all the files of an import agree.
 */
export function caseRenames(head: Buffer): Map<string, string> {
  const [names, clashing] = [new Set<string>(), new Set<string>()];
  let objectCount = 0;
  for (const [start, end] of objectRanges(head)) {
    const inRow = new Set<string>();
    for (const name of fieldNames(parseOrNothing(head.toString('utf8', start, end)))) {
      names.add(name);
      (inRow.has(foldName(name)) ? clashing : inRow).add(foldName(name));
    }
    if (++objectCount === SAMPLE_OBJECTS) break;
  }
  const sorted = [...names].sort().reverse();
  const unique = uniqueNames(sorted, (name) => (clashing.has(foldName(name)) ? foldName(name) : name));
  return new Map(sorted.flatMap((name, index) => (unique[index] === name ? [] : [[name, unique[index]]])));
}

/** The reader reports a bad record, with its place. */
function parseOrNothing(text: string): unknown {
  try {
    return parseExactly(text);
  } catch {
    return undefined;
  }
}

function* fieldNames(object: unknown, prefix = '', depth = 0): Iterable<string> {
  if (!(object instanceof Map) || depth === MAX_DEPTH) return;
  for (const [key, value] of object) {
    if (isRecord(value)) yield* fieldNames(value, `${prefix}${key}.`, depth + 1);
    else yield prefix + key;
  }
}
