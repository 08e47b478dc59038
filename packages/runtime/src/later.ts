import { createRequire } from 'node:module';

/** A module that is loaded at its first use, since every process and every worker would pay for it at the start. */
export function requireLater<Module>(name: string): () => Module {
  let module: Module | undefined;
  return () => {
    module ??= createRequire(import.meta.url)(name) as Module;
    return module;
  };
}

export const nodeCrypto = requireLater<typeof import('node:crypto')>('node:crypto');
