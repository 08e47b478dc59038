import type { TableSchema } from '@ordinaldb/storage';
import { clusterOf } from '../indices/cluster.ts';
import { layersFor, merged } from '../indices/compose.ts';
import { withDates } from '../indices/date-names.ts';
import { badArgument, destinationOf } from '../indices/names.ts';
import { type Piped, pipelineNamed, runPipeline } from './pipeline.ts';

/**
 * Passes documents through the pipeline that their request names or else their index's `default_pipeline`, and then its
 * `final_pipeline`. An index that does not exist yet has those of its templates. A dropped document gives `undefined`.
 */
export function ingesting(
  schemas: readonly TableSchema[],
): <Write extends Piped & { readonly pipeline?: string }>(write: Write) => Write | undefined {
  const cluster = clusterOf(schemas);
  const known = new Map<string, readonly (string | undefined)[]>();
  const pipelinesOf = (given: string): readonly (string | undefined)[] => {
    if (!known.has(given)) {
      const name = withDates(given);
      const { settings } = destinationOf(schemas, name)?.index.meta ?? merged(layersFor(cluster, name));
      known.set(given, [settings.default_pipeline?.toString(), settings.final_pipeline?.toString()]);
    }
    return known.get(given) as readonly string[];
  };
  const through = <Write extends Piped>(write: Write, name = '_none'): Write | undefined => {
    if (name === '_none') return write;
    const changed = runPipeline(pipelineNamed(cluster, name), write);
    return changed && { ...write, ...changed };
  };
  return (write) => {
    if (write.text === undefined) return write;
    const first = through(write, write.pipeline ?? pipelinesOf(write.index)[0]);
    const last = first && through(first, pipelinesOf(first.index)[1]);
    if (last && last.index !== first?.index) throw badArgument('A final pipeline cannot change the index.');
    return last;
  };
}
