export { EmbeddedServer } from './embedded.ts';
export type { Host, ImportRequest, SqlRequest } from './host.ts';
export type { ServerOptions } from './options.ts';
export { type RunningServer, serve } from './server.ts';
