/** A test of names against a pattern in which `*` stands for any text. It takes time linear in the two. */
export function wildcard(pattern: string): (name: string) => boolean {
  const pieces = pattern.split(/\*+/);
  const last = pieces[pieces.length - 1];
  if (pieces.length === 1) return (name) => name === last;
  return (name) => {
    if (!name.startsWith(pieces[0])) return false;
    let end = pieces[0].length;
    for (let index = 1; index < pieces.length - 1; index++) {
      const start = name.indexOf(pieces[index], end);
      if (start < 0) return false;
      end = start + pieces[index].length;
    }
    return name.endsWith(last) && end <= name.length - last.length;
  };
}

export function anyWildcard(patterns: readonly string[]): (name: string) => boolean {
  const tests = patterns.map(wildcard);
  return (name) => tests.some((test) => test(name));
}
