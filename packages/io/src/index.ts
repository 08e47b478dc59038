export type { OutputField } from './arrow/output-field.ts';
export { importFiles } from './import/importer.ts';
export type { ImportOptions } from './import/options.ts';
export { decodePiece } from './import/task.ts';
export { insertRows, type Rows } from './insert.ts';
export { uniqueNames } from './names.ts';
export { type Cell, toObjects, toTuples } from './objects/write.ts';

/** Arrow takes 100 ms to load, so it waits until it is needed. */
export const loadArrow = () => import('./arrow/write.ts');
