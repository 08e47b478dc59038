export { encodeRows } from './export/encode.ts';
export type { OutputField, OutputFormat, OutputRows, WriteOptions } from './export/output.ts';
export { pagesOf } from './export/pages.ts';
export { visible } from './export/visible.ts';
export type { FileSystem } from './file-system/file-system.ts';
export { displayName, joinPath, schemeOf } from './file-system/paths.ts';
export { takeRows } from './frame-columns.ts';
export type { FileTable } from './import/file-table.ts';
export type { Imported } from './import/importer.ts';
export type { Input } from './import/located.ts';
export type { ImportOptions, ReadOptions } from './import/options.ts';
export { decodePiece } from './import/task.ts';
export { insertRows, type Rows } from './insert.ts';
export { uniqueNames } from './names.ts';
export { type Cell, toObjects, toTuples } from './objects/write.ts';

// These wait until they are needed. Arrow takes 100 ms to load, and the code for files a tenth of a command's start.
export const loadArrow = () => import('./arrow/write.ts');
export const loadFiles = () => import('./files.ts');
export type { FileHost } from './import/file-set.ts';
export { encodeRowGroup } from './parquet/task.ts';
