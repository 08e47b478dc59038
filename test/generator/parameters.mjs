/** The named parameters that a query may use in place of a literal, by kind. */
const PARAMETERS = { integer: { one: 1, three: 3 }, text: { word: 'ab', accent: 'é' }, boolean: { yes: true } };

export const parameterNames = (kind) => Object.keys(PARAMETERS[kind] ?? {}).map((name) => `$${name}`);

/** The values of those that it uses, if there are any. */
export function parametersOf(sql) {
  const used = Object.values(PARAMETERS)
    .flatMap(Object.entries)
    .filter(([name]) => sql.includes(`$${name}`));
  return used.length > 0 ? Object.fromEntries(used) : undefined;
}
