/** What a closed index, or one with a block in its settings, refuses. */

import type { Index } from '../mapping/stored-index.ts';
import { RequestError } from '../request/errors.ts';

const BLOCKS = {
  read: ['read'],
  write: ['write', 'read_only', 'read_only_allow_delete'],
  describe: ['metadata'],
  alter: ['metadata', 'read_only', 'read_only_allow_delete'],
  delete: ['metadata', 'read_only'],
} as const;

export type Use = keyof typeof BLOCKS;

export function checkAllowed(index: Index, use: Use): void {
  if (index.meta.isClosed && (use === 'read' || use === 'write'))
    throw new RequestError('index_closed_exception', `The index [${index.name}] is closed. Open it with _open.`);
  const block = BLOCKS[use].find((name) => index.setting(`blocks.${name}`) === 'true');
  if (!block) return;
  const reason = `index [${index.name}] blocked by: [index.blocks.${block}]. Set that to false first.`;
  throw new RequestError(
    'cluster_block_exception',
    reason,
    'READ_ONLY',
    block === 'read_only_allow_delete' ? 429 : 403,
  );
}
