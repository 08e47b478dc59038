import type { WindowFrame } from './nodes.ts';

export type { FrameBound, Window, WindowCall, WindowFrame } from './nodes.ts';

/** From the partition's first row to the current row's last peer. */
export const DEFAULT_FRAME: WindowFrame = { unit: 'range', start: { kind: 'unbounded' }, end: { kind: 'current' } };
