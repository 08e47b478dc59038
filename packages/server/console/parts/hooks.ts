import type { RefObject } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';

/** The inner size of an element, which is zero until it has been laid out. */
export function useSize(ref: RefObject<HTMLElement>): { width: number; height: number } {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const element = ref.current as HTMLElement;
    const observer = new ResizeObserver(() => setSize({ width: element.clientWidth, height: element.clientHeight }));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return size;
}

export interface Loaded<Value> {
  readonly value?: Value;
  readonly error?: Error;
}

/** Loads a value whenever `inputs` change, and aborts the load before it. It is empty while it loads. */
export function useLoaded<Value>(load: (signal: AbortSignal) => Promise<Value>, inputs: unknown[]): Loaded<Value> {
  const [loaded, setLoaded] = useState<Loaded<Value>>({});
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    setLoaded({});
    load(signal).then(
      (value) => signal.aborted || setLoaded({ value }),
      (error) => signal.aborted || setLoaded({ error }),
    );
    return () => controller.abort();
  }, inputs);
  return loaded;
}
