/**
 * Runs the modules that every command needs from one script, which V8 can take from a code cache. Parsing them as ES
 * modules would be most of a short command's time. scripts/build-command.mjs makes the script.
 */

import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The script's file in dist/, named for its contents, since V8 checks only the length of a cache's source. */
declare const SCRIPT_NAME: string;

// Importing a built-in module would load all that it has, such as the streams of `fs`.
const require = createRequire(import.meta.url);
const fs: typeof import('node:fs') = require('node:fs');
const { Script }: typeof import('node:vm') = require('node:vm');

const filename = fileURLToPath(new URL(SCRIPT_NAME, import.meta.url));
const cacheFile = `${filename}.cache`;
const cachedData = fs.existsSync(cacheFile) ? fs.readFileSync(cacheFile) : undefined;
const script = new Script(fs.readFileSync(filename, 'utf8'), { filename, cachedData });

/** The cache lies beside the script, so only those who could change the code can change it. */
function saveCache(): void {
  const partial = `${cacheFile}.${process.pid}`;
  try {
    fs.accessSync(dirname(filename), fs.constants.W_OK);
    fs.writeFileSync(partial, script.createCachedData(), { mode: 0o644, flush: true });
    fs.renameSync(partial, cacheFile);
  } catch {
    // The next command compiles the script again.
    if (fs.existsSync(partial)) fs.rmSync(partial);
  }
}

if (!cachedData || script.cachedDataRejected) process.once('exit', saveCache);

const modules: Record<string, () => object> = script.runInThisContext()(
  require,
  import.meta.url,
  (name: string) => import(name),
);

/** Runs a module if it has not run yet, and gives its exports. */
export const bundled = (name: string): object => modules[name]();
