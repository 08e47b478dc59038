export { functionNames } from './binder/calls.ts';
export type { ExternalRequest, OptionValues, SqlCatalog } from './binder/catalog.ts';
export { bind } from './binder/statement.ts';
export type { Command, QueryCommand, RowCommand } from './command.ts';
export { isTransactionStep, isWrite, unfinishedBegin } from './effects.ts';
export { lastQueryOf } from './last-query.ts';
export { KEYWORDS } from './parser/keywords.ts';
export { parse } from './parser/statement.ts';
export type { Statement } from './statement-ast.ts';
