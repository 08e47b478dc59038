export type { Host, ServerOptions, SqlRequest } from './options.ts';
export { type RunningServer, serve } from './server.ts';
