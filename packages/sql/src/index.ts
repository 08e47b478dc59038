export type { SqlCatalog } from './binder/schema-tables.ts';
export { bind, type Command } from './binder/statement.ts';
export { parse } from './parser/statement.ts';
export type { Statement } from './statement-ast.ts';
