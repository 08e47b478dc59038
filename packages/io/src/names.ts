/** Gives a suffix to each name that repeats an earlier one: `a, a, a_1` becomes `a, a_2, a_1`. */
export function uniqueNames(names: readonly string[], keyOf: (name: string) => string = String): string[] {
  const taken = new Set(names.map(keyOf));
  const lastSuffix = new Map<string, number>();
  return names.map((name) => {
    let suffix = lastSuffix.get(keyOf(name));
    lastSuffix.set(keyOf(name), 0);
    if (suffix === undefined) return name;
    do suffix++;
    while (taken.has(keyOf(`${name}_${suffix}`)));
    lastSuffix.set(keyOf(name), suffix);
    taken.add(keyOf(`${name}_${suffix}`));
    return `${name}_${suffix}`;
  });
}
