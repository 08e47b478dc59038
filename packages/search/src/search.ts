import type { Query } from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import type { SearchBody } from './request/types.ts';
import type { SearchResponse } from './response/types.ts';

export async function search(
  _query: Query,
  _table: string,
  _body: SearchBody,
  _onWarning?: (message: string) => void,
): Promise<SearchResponse> {
  throw new OrdinalError('UNSUPPORTED', 'Search bodies are not supported.');
}
