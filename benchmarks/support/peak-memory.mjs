/** A program: loads a data set into an engine, and prints the most bytes that the process had resident. */
import { ENGINES } from '../engines/index.mjs';
import { peakResidentBytes } from './measure.mjs';

const [engine, folder, dataset] = process.argv.slice(2);
await ENGINES.get(engine).load(folder, JSON.parse(dataset));
console.log(peakResidentBytes());
