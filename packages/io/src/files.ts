/** All that reads and writes files. It is loaded at first need: see `loadFiles`. */

export { exportFile, writeRows } from './export/exporter.ts';
export { uploadFolder } from './export/upload-folder.ts';
export { fileSystemOf } from './file-system/open.ts';
export { FileTable } from './import/file-table.ts';
export { importFiles } from './import/importer.ts';
