export { assert, type ErrorCode, OrdinalError } from './errors.ts';
export { suggest } from './suggest.ts';
