import type { Functions } from './function.ts';
import { TIME_ARITHMETIC } from './time/arithmetic.ts';
import { BUCKETS } from './time/buckets.ts';
import { TIME_CONVERSIONS } from './time/conversions.ts';
import { INTERVAL_FUNCTIONS } from './time/intervals.ts';
import { PART_FUNCTIONS } from './time/parts.ts';
import { TIME_TEXT_FUNCTIONS } from './time/text-functions.ts';

export const DATES: Functions = {
  ...BUCKETS,
  ...INTERVAL_FUNCTIONS,
  ...PART_FUNCTIONS,
  ...TIME_ARITHMETIC,
  ...TIME_CONVERSIONS,
  ...TIME_TEXT_FUNCTIONS,
};
