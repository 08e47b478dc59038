export {
  ARRAY,
  between,
  CALLBACK,
  check,
  checkOptions,
  FLAG,
  NAME,
  OBJECT,
  oneOf,
  type Rule,
  type Rules,
  SIGNAL,
  TEXT,
} from './arguments.ts';
export type { Description } from './describe.ts';
export { IMPORT_RULES, READ_RULES, WRITE_RULES } from './file-options.ts';
export { applyRowRules } from './row-rules.ts';
export { Session } from './session.ts';
export type { Output } from './statement.ts';
