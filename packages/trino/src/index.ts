export { attachedTable } from './attached.ts';
export { Client } from './client.ts';
export { type Publication, type PublishOptions, publish } from './publish.ts';
export { RemoteQuery } from './query.ts';
