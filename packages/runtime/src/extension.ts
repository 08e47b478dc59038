/**
 * Code that tasks need but most programs never do, such as the decoder of a file format. Tasks cannot wait for an import,
 * so once the calling thread has loaded an extension, each worker loads it too, before its next task.
 */

import { assert } from './errors.ts';

export interface Extension<Module> {
  readonly name: string;
  /** Only after `load`. */
  readonly module: Module;
  load(): Promise<void>;
}

const extensions = new Map<string, Extension<unknown>>();
/** The names of those that this thread has loaded. */
export const loadedExtensions: string[] = [];

/** Call it as a module loads, in one that the workers load too. */
export function defineExtension<Module>(name: string, importModule: () => Promise<Module>): Extension<Module> {
  let module: Module | undefined;
  let loading: Promise<void> | undefined;
  const extension = {
    name,
    get module(): Module {
      assert(module, `the extension ${name} is loaded`);
      return module;
    },
    load(): Promise<void> {
      loading ??= importModule().then((imported) => {
        module = imported;
        loadedExtensions.push(name);
      });
      return loading;
    },
  };
  extensions.set(name, extension);
  return extension;
}

export function extensionNamed<Module>(name: string): Extension<Module> {
  const extension = extensions.get(name);
  assert(extension, `the extension ${name} is defined`);
  return extension as Extension<Module>;
}
