/** How alike two texts are. As in DuckDB, these compare bytes, so a letter outside ASCII counts as two or more. */

import { BIGINT, DOUBLE, VARCHAR } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import { define, fixed, takes } from '../define.ts';
import { eachRow } from '../each-row.ts';
import type { Functions } from '../function.ts';
import type { Text } from '../text.ts';

/** Texts from this length on take long enough to look for a stop. */
const LONG_BYTES = 256;

const SHORT_WORK = new Int32Array(4096);
/** A word for each byte. Whoever sets some clears them again. */
const BY_BYTE = new Int32Array(256);
const LAST_ROWS = new Int32Array(256);

function workOf(wordCount: number): Int32Array {
  return wordCount <= SHORT_WORK.length ? SHORT_WORK : new Int32Array(wordCount);
}

/** Drops what both start and end with, which changes no edit distance. */
function dropCommonEnds(left: Text, right: Text): void {
  const { bytes } = left;
  while (left.start < left.end && right.start < right.end && bytes[left.start] === bytes[right.start]) {
    left.start++;
    right.start++;
  }
  while (left.start < left.end && right.start < right.end && bytes[left.end - 1] === bytes[right.end - 1]) {
    left.end--;
    right.end--;
  }
}

/** Myers' bit-vector algorithm (1999), over 32 bytes of `left` at a time. `steps` is how the last row rises and falls. */
function levenshtein(left: Text, right: Text): number {
  dropCommonEnds(left, right);
  const { bytes, start, byteLength: width } = right;
  const steps = workOf(width);
  for (let column = 0; column < width; column++) steps[column] = 1;
  for (let first = left.start; first < left.end; first += 32) {
    if (width > LONG_BYTES) left.space.checkStop();
    const height = Math.min(32, left.end - first);
    for (let bit = 0; bit < height; bit++) BY_BYTE[bytes[first + bit]] |= 1 << bit;
    let rises = -1;
    let falls = 0;
    for (let column = 0; column < width; column++) {
      const stepsUp = +(steps[column] > 0);
      const stepsDown = steps[column] >>> 31;
      const equal = BY_BYTE[bytes[start + column]];
      const vertical = equal | falls;
      const horizontal = ((((equal | stepsDown) & rises) + rises) ^ rises) | equal | stepsDown;
      const up = falls | ~(horizontal | rises);
      const down = rises & horizontal;
      steps[column] = ((up >>> (height - 1)) & 1) - ((down >>> (height - 1)) & 1);
      rises = (down << 1) | stepsDown | ~(vertical | (up << 1) | stepsUp);
      falls = ((up << 1) | stepsUp) & vertical;
    }
    for (let bit = 0; bit < height; bit++) BY_BYTE[bytes[first + bit]] = 0;
  }
  let distance = left.byteLength;
  for (let column = 0; column < width; column++) distance += steps[column];
  return distance;
}

/** With swaps of neighbours, between which more may be edited. Zhao and Sahni's algorithm (2019), in linear space. */
function damerauLevenshtein(left: Text, right: Text): number {
  dropCommonEnds(left, right);
  const { bytes } = left;
  const [height, width] = [left.byteLength, right.byteLength];
  const far = height + width + 1;
  const work = workOf(3 * (width + 2));
  // Three rows in `work`, each from column -1. `beforeMatch` has the distance two columns left of each column's last match.
  let [current, previous] = [1, width + 3];
  const beforeMatch = 2 * width + 5;
  work.fill(far, 0, 3 * (width + 2));
  for (let column = 0; column <= width; column++) work[current + column] = column;
  const lastRows = LAST_ROWS.fill(-1);
  for (let row = 1; row <= height; row++) {
    if (width > LONG_BYTES) left.space.checkStop();
    [current, previous] = [previous, current];
    const byte = bytes[left.start + row - 1];
    let [lastColumn, twoRowsUp, beforeLastMatch] = [-1, work[current], far];
    work[current] = row;
    for (let column = 1; column <= width; column++) {
      const other = bytes[right.start + column - 1];
      let best = Math.min(
        work[previous + column - 1] + +(byte !== other),
        work[current + column - 1] + 1,
        work[previous + column] + 1,
      );
      if (byte === other) {
        lastColumn = column;
        work[beforeMatch + column] = work[previous + column - 2];
        beforeLastMatch = twoRowsUp;
      } else if (column - lastColumn === 1) {
        best = Math.min(best, work[beforeMatch + column] + row - lastRows[other]);
      } else if (row - lastRows[other] === 1) {
        best = Math.min(best, beforeLastMatch + column - lastColumn);
      }
      twoRowsUp = work[current + column];
      work[current + column] = best;
    }
    lastRows[byte] = row;
  }
  return work[current + width];
}

function hamming(left: Text, right: Text): number {
  const { bytes, byteLength } = left;
  if (byteLength === 0 || byteLength !== right.byteLength)
    throw new OrdinalError('BAD_VALUE', 'hamming takes two texts of one length, which are not empty.');
  let count = 0;
  for (let index = 0; index < byteLength; index++) count += +(bytes[left.start + index] !== bytes[right.start + index]);
  return count;
}

function jaccard(left: Text, right: Text): number {
  if (left.byteLength === 0 || right.byteLength === 0)
    throw new OrdinalError('BAD_VALUE', 'jaccard takes no empty text.');
  const { bytes } = left;
  let [either, both] = [0, 0];
  for (let at = left.start; at < left.end; at++) {
    either += 1 - BY_BYTE[bytes[at]];
    BY_BYTE[bytes[at]] = 1;
  }
  for (let at = right.start; at < right.end; at++) {
    either += +(BY_BYTE[bytes[at]] === 0);
    both += BY_BYTE[bytes[at]] & 1;
    BY_BYTE[bytes[at]] = 2;
  }
  for (let at = left.start; at < left.end; at++) BY_BYTE[bytes[at]] = 0;
  for (let at = right.start; at < right.end; at++) BY_BYTE[bytes[at]] = 0;
  return both / either;
}

/** Each byte of `right` is matched with the first free one like it that is near enough, by a chain of those that are alike. */
function jaro(left: Text, right: Text): number {
  const { bytes } = left;
  const [leftLength, rightLength] = [left.byteLength, right.byteLength];
  const reach = Math.max(0, (Math.max(leftLength, rightLength) >> 1) - 1);
  // For each place of `left`, counted from 1, the next with its byte, or -1 once matched. Then the bytes that matched.
  const work = workOf(2 * leftLength + 1);
  for (let place = leftLength; place > 0; place--) {
    work[place] = BY_BYTE[bytes[left.start + place - 1]];
    BY_BYTE[bytes[left.start + place - 1]] = place;
  }
  let matchCount = 0;
  for (let place = 1; place <= rightLength; place++) {
    const byte = bytes[right.start + place - 1];
    let free = BY_BYTE[byte];
    while (free !== 0 && free < place - reach) free = work[free];
    BY_BYTE[byte] = free;
    if (free === 0 || free > place + reach) continue;
    BY_BYTE[byte] = work[free];
    work[free] = -1;
    work[leftLength + ++matchCount] = byte;
  }
  let outOfOrder = 0;
  for (let place = 1, match = 0; place <= leftLength; place++) {
    const byte = bytes[left.start + place - 1];
    BY_BYTE[byte] = 0;
    if (work[place] === -1 && byte !== work[leftLength + ++match]) outOfOrder++;
  }
  if (matchCount === 0) return 0;
  return (matchCount / leftLength + matchCount / rightLength + (matchCount - (outOfOrder >> 1)) / matchCount) / 3;
}

function jaroWinkler(left: Text, right: Text): number {
  const similarity = jaro(left, right);
  const { bytes } = left;
  const most = Math.min(4, left.byteLength, right.byteLength);
  let prefix = 0;
  while (prefix < most && bytes[left.start + prefix] === bytes[right.start + prefix]) prefix++;
  return similarity > 0.7 ? similarity + prefix * 0.1 * (1 - similarity) : similarity;
}

const unlessBelow = (similarity: number, cutoff: number): number => (similarity < cutoff ? 0 : similarity);
const SIMILARITY = takes([VARCHAR, VARCHAR, DOUBLE], DOUBLE, 2);

export const DISTANCES: Functions = {
  levenshtein: fixed([VARCHAR, VARCHAR], BIGINT, eachRow(levenshtein), { aliases: ['editdist3'] }),
  damerau_levenshtein: fixed([VARCHAR, VARCHAR], BIGINT, eachRow(damerauLevenshtein)),
  hamming: fixed([VARCHAR, VARCHAR], BIGINT, eachRow(hamming), { aliases: ['mismatches'] }),
  jaccard: fixed([VARCHAR, VARCHAR], DOUBLE, eachRow(jaccard)),
  jaro_similarity: define(
    SIMILARITY,
    eachRow((left: Text, right: Text, cutoff = 0) => unlessBelow(jaro(left, right), cutoff)),
  ),
  jaro_winkler_similarity: define(
    SIMILARITY,
    eachRow((left: Text, right: Text, cutoff = 0) => unlessBelow(jaroWinkler(left, right), cutoff)),
  ),
};
