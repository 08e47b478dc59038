export type { PostgresOptions } from './options.ts';
export { type RunningPostgres, servePostgres } from './server.ts';
