/** Finds the objects in JSON that is not one to a line: those of an array, or indented ones that follow each other. */

const [QUOTE, BACKSLASH, OPEN, CLOSE] = Buffer.from('"\\{}');

/** The start and end of each whole outermost object. The bytes start outside any. */
export function* objectRanges(bytes: Uint8Array): Iterable<readonly [start: number, end: number]> {
  let [start, depth] = [0, 0];
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) for (at++; at < bytes.length && bytes[at] !== QUOTE; ) at += bytes[at] === BACKSLASH ? 2 : 1;
    else if (byte === OPEN && depth++ === 0) start = at;
    else if (byte === CLOSE && depth > 0 && --depth === 0) yield [start, at + 1];
  }
}

export function wholeObjectsLength(bytes: Uint8Array): number {
  let length = 0;
  for (const [, end] of objectRanges(bytes)) length = end;
  return length;
}
