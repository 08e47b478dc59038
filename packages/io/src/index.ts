export { encodeRows } from './export/encode.ts';
export { exportFile } from './export/exporter.ts';
export type { OutputField, OutputFormat, OutputRows, WriteOptions } from './export/output.ts';
export { pagesOf } from './export/pages.ts';
export { visible } from './export/visible.ts';
export { FileTable } from './import/file-table.ts';
export { importFiles } from './import/importer.ts';
export type { Input } from './import/locate.ts';
export type { ImportOptions, ReadOptions } from './import/options.ts';
export { decodePiece } from './import/task.ts';
export { insertRows, type Rows } from './insert.ts';
export { uniqueNames } from './names.ts';
export { type Cell, toObjects, toTuples } from './objects/write.ts';

/** Arrow takes 100 ms to load, so it waits until it is needed. */
export const loadArrow = () => import('./arrow/write.ts');
