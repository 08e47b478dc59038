import type { OwnedQuery, RemoteExecutor, StoreAccess, TextIndex } from './plan/query.ts';

/** Makes a `Query` of an engine that has no store and no text index. */
export function withoutStore(remote: RemoteExecutor): OwnedQuery {
  const text: TextIndex = {
    searchText: () => Promise.reject(remote.refusal('Text search, with its relevance scoring,')),
    // There are never any matches, since `searchText` gives none.
    rowsMatching: (table) => remote.rowsAt(table, []),
  };
  const query = Object.assign(remote, text, { [Symbol.asyncDispose]: () => remote.end() });
  return Object.defineProperty(query, 'snapshot', {
    get() {
      throw remote.refusal('Work on stored segments or on documents by their ids');
    },
  }) as typeof query & StoreAccess;
}
