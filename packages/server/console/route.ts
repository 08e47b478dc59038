/** The page and its state, which stand after the `#` of the URL, so that reload, Back and a shared link all work. */

import { signal } from '@preact/signals';

export interface Route {
  readonly page: 'sql' | 'explore';
  readonly parameters: URLSearchParams;
}

function parse(): Route {
  const [page, query] = location.hash.slice(1).split(/\?(.*)/s);
  return { page: page === 'explore' ? page : 'sql', parameters: new URLSearchParams(query) };
}

export const route = signal(parse());
addEventListener('hashchange', () => {
  route.value = parse();
});

/** Each page opens as it was left. */
const lastParameters = new Map<Route['page'], URLSearchParams>();
route.subscribe(({ page, parameters }) => lastParameters.set(page, parameters));

export function navigate(page: Route['page'], parameters = lastParameters.get(page)): void {
  location.hash = [page, String(parameters ?? '')].filter(Boolean).join('?');
  route.value = parse();
}

export const exploreTable = (table: string): void => navigate('explore', new URLSearchParams({ table }));
