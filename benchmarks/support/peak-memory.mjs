/** A program: loads a data set into an engine, and prints the most bytes that the process had resident. */
import { readFileSync } from 'node:fs';
import { ENGINES } from '../engines/index.mjs';

const [engine, folder, dataset] = process.argv.slice(2);
await ENGINES.get(engine).load(folder, JSON.parse(dataset));
// Not resourceUsage().maxRSS, which starts from the size of the parent process.
console.log(readFileSync('/proc/self/status', 'utf8').match(/VmHWM:\s*(\d+) kB/)[1] * 1024);
