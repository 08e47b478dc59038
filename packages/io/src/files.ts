/** All that reads and writes files. It is loaded at first need: see `loadFiles`. */

export { exportFile } from './export/exporter.ts';
export { FileTable } from './import/file-table.ts';
export { importFiles } from './import/importer.ts';
