/**
 * The hot loops. A kernel takes addresses and counts, and has no heap and no statics.
 *
 * Every allocation ends in 64 spare bytes, so a loop may read and write a whole SIMD register past its last row.
 * A mask has a byte for each row, 0 or 1. A `nulls` of 0 means that no row is NULL.
 * The build turns the comment `// @inline` into the decorator, which TypeScript's tools cannot parse.
 */

export * from './accumulate';
export * from './arithmetic';
export * from './chains';
export * from './choices';
export * from './compare';
export * from './csv';
export * from './digests';
export * from './digits';
export * from './doubles';
export * from './hash-table';
export * from './inflate';
export * from './integers';
export * from './intervals';
export * from './joins';
export * from './json';
export * from './json-edit';
export * from './keys';
export * from './list-keys';
export * from './lists';
export * from './logarithms';
export * from './masks';
export * from './moments';
export * from './number-text';
export * from './orc';
export * from './orc-decimals';
export * from './ordinals';
export * from './parquet';
export * from './parquet-values';
export * from './postings';
export * from './ranks';
export * from './selection';
export * from './series';
export * from './snappy';
export * from './sort';
export * from './term-cursor';
export * from './term-pages';
export * from './text';
export * from './time-arithmetic';
export * from './time-text';
export * from './vectors';
export * from './wide-decimals';
export * from './zstd';
