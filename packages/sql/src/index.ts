export type { Statement } from './ast.ts';
export { bind, type Command } from './binder/statement.ts';
export { parse } from './parser/statement.ts';
