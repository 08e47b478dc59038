/** Reads the requests in ../cases, with the answers that OpenSearch 3.5.0 gave, and compares ours with them. */

import { readFileSync } from 'node:fs';
import { parse, parseNumberAndBigInt } from 'lossless-json';

const IGNORED = new Set(['took', '_shards', 'terminated_early']);
const ROUNDING = 1e-9;

export const isObject = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);
const isNumeric = (value) => typeof value === 'number' || typeof value === 'bigint';

/** Only an integer written out in full and beyond 2^53 becomes a bigint. */
function parseNumber(text) {
  return Number.isSafeInteger(Number(text)) ? Number(text) : parseNumberAndBigInt(text);
}

export function readCaseFile(name) {
  const text = readFileSync(new URL(`../cases/${name}`, import.meta.url), 'utf8');
  if (name.endsWith('.json')) return JSON.parse(text);
  return text
    .split('\n')
    .filter(Boolean)
    .map((line) => parse(line, null, parseNumber));
}

function sameNumber(expected, actual) {
  if (typeof expected === 'bigint') return !(expected < actual || expected > actual || Number.isNaN(actual));
  const gap = Math.abs(expected - Number(actual));
  if (Number.isSafeInteger(expected) && Number.isInteger(Number(actual))) return gap === 0;
  return gap <= ROUNDING * Math.max(1, Math.abs(expected));
}

const show = (value) => JSON.stringify(value, (_, item) => (typeof item === 'bigint' ? `${item}n` : item));

/** How a response differs from the expected one, a line per JSON path. Integers are exact, and other numbers near. */
export function differences(expected, actual, path = '$') {
  if (Array.isArray(expected) && Array.isArray(actual) && expected.length === actual.length) {
    return expected.flatMap((item, index) => differences(item, actual[index], `${path}[${index}]`));
  }
  if (isObject(expected) && isObject(actual)) {
    const keys = Object.keys({ ...expected, ...actual }).filter((key) => path !== '$' || !IGNORED.has(key));
    return keys.flatMap((key) => differences(expected[key], actual[key], `${path}.${key}`));
  }
  const isSame = isNumeric(expected) && isNumeric(actual) ? sameNumber(expected, actual) : expected === actual;
  return isSame ? [] : [`${path}: expected ${show(expected)}, got ${show(actual)}`];
}
