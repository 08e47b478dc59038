/** What the browser keeps for the console between visits. */

export const stored = <Value>(key: string): Value | undefined =>
  JSON.parse(localStorage.getItem(key) ?? 'null') ?? undefined;

/** Says whether the browser had room. */
export function store(key: string, value: unknown): boolean {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
